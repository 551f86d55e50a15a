// Ids that stand for definitions.
import { curve as checkCurve } from '../../effects/definition/magnitude.js';
import { fail, finite, isObject, show, text as checkText } from '../../validation/checks.js';
import { didYouMean } from '../../validation/suggest.js';
import { nouns, type Kind } from '../reading/catalog.js';
import { andThen, either, fields, leaf, listOf, named, withSchema, type Description } from '../reading/description.js';
import { Later } from '../reading/later.js';
import { readFormula } from '../reading/read-formula.js';
import { oneOf, text } from './basics.js';

/** A definition holds another itself. An action or a task looks it up during play, so these may name each other in a circle. */
function reference(kind: Kind): Description<string> {
  return {
    ...text,
    takesFormulas: true,
    read(value, at) {
      const { catalog, label } = at;
      const { live, uses, owner } = at.setting;
      const id = at.check(checkText, value);
      if (id === undefined) return undefined;
      if (!live) return catalog.resolve(kind, id, at);
      if (id.startsWith('=')) {
        const formula = readFormula(id, at);
        return new Later((scope) => {
          const given = formula!.evaluate(scope);
          const found = typeof given === 'string' ? catalog.get(kind, given) : undefined;
          return (
            found ?? fail(owner, `${label} gave ${show(given)}, which is the id of no ${nouns[kind].toLowerCase()}.`)
          );
        });
      }
      const get = catalog.promise(kind, id, at);
      if (get) uses?.push(get);
      return get && new Later(get);
    },
  };
}

export const effect = reference('effects');
export const ability = reference('abilities');
export const abilitySet = reference('abilitySets');
export const attributeSet = reference('attributes');
export const projectile = reference('projectiles');

/** A query keeps the id, so it may name its own effect, or one that names it back. */
export const effectId: Description<string> = {
  ...text,
  read(value, at) {
    const id = at.check(checkText, value);
    return id !== undefined && at.catalog.promise('effects', id, at) && id;
  },
};

const key = withSchema(listOf(leaf(finite, { type: 'number' })), { minItems: 2, maxItems: 2 });
const curveFields = fields(
  {
    keys: [withSchema(listOf(key), { minItems: 1 }), '[level, value] pairs, in any order, with no level twice.'],
    interpolation: [oneOf('constant', 'linear', 'cubic'), 'The shape between two keys. Default linear.'],
  },
  'keys',
);
export const curveData = named('curve', (): typeof curveFields => ({
  ...curveFields,
  read: (value, at) => at.check(checkCurve, value),
}));

const curveId: Description<string> = {
  ...text,
  read: (id, at) =>
    at.catalog.curves[id as string] ??
    at.mistake(`names the unknown id ${show(id)}.${didYouMean(id as string, Object.keys(at.catalog.curves))}`),
};

export const curve = either({ curveData, curveId }, (value) => (typeof value === 'string' ? 'curveId' : 'curveData'));

/** An id alone is short for `{ [key]: id }`. */
export const idOr = <Data>(key: string, id: Description<string>, long: Description<Data>): Description<string | Data> =>
  either({ short: andThen(id, (found) => ({ [key]: found })), long }, (value) => (isObject(value) ? 'long' : 'short'));
