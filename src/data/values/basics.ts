// Text, flags, numbers, tags and free JSON.
import { cueTag as checkCueTag } from '../../effects/cues.js';
import { tagName } from '../../tags/tag-table.js';
import * as checks from '../../validation/checks.js';
import type { Json } from '../../validation/json.js';
import type { AttributeName, TagName } from '../../validation/register.js';
import { didYouMean } from '../../validation/suggest.js';
import { whoIs } from '../formulas/operands.js';
import { constantScope } from '../formulas/scope.js';
import type { Cursor } from '../reading/cursor.js';
import {
  either,
  fields,
  leaf,
  listOf,
  named,
  read,
  recordOf,
  type Description,
  type Schema,
} from '../reading/description.js';
import { getterOf, Later } from '../reading/later.js';
import { readFormula } from '../reading/read-formula.js';

export const text: Description<string> = leaf(checks.text, { type: 'string', minLength: 1 });
export const flag: Description<boolean> = leaf(checks.flag, { type: 'boolean' });

export const oneOf = <const Choice extends string>(...choices: Choice[]): Description<Choice> =>
  leaf(checks.oneOf(...choices), { enum: choices });

/** Where a number may stand, other text is more likely a mistaken word, such as "infinit", than a formula. */
export const FORMULA_PATTERN = '^=|\\d|\\(|\\b(level|stacks|values|caller|source|target|context|event|data)\\b';
const formulaPattern = new RegExp(FORMULA_PATTERN);
export const formulaSchema: Schema = { $ref: '#/definitions/formula' };

export const looksLikeFormula = (value: unknown): value is string =>
  typeof value === 'string' && formulaPattern.test(value);

/** The library's check of a number, with advice for a bare word. */
export const advising =
  (check: checks.Check): checks.Check =>
  (value, owner, path) => {
    try {
      return check(value, owner, path);
    } catch (error) {
      if (typeof value !== 'string' || !/^-?\w+$/.test(value) || /Did you mean/.test(checks.messageOf(error)))
        throw error;
      const read = value.replace(/\w+/, 'source.$&');
      throw new Error(`${checks.messageOf(error)} In a formula, an attribute is written ${read}.`, { cause: error });
    }
  };

/** A number, or a formula. Unless it is worked out during play, the formula is worked out at the load, and reads no names. */
export function number(check: checks.Check, schema: Schema): Description<number | string> {
  return {
    read(value, at) {
      if (!looksLikeFormula(value)) return at.check(at.setting.live ? advising(check) : check, value);
      const { live } = at.setting;
      const formula = readFormula(
        value,
        live ? at : at.with({ noun: 'a number that is fixed at the load', names: [] }),
      );
      if (!formula) return undefined;
      return live
        ? new Later(formula.evaluate)
        : at.check((_, owner, path) => check(formula.evaluate(constantScope), owner, path), value);
    },
    schema: () => ({ anyOf: [schema, formulaSchema] }),
  };
}

export const finite = named('finite', () => number(checks.finite, { type: 'number' }));
export const positive = number(checks.positive, { type: 'number', exclusiveMinimum: 0 });
export const nonNegative = named('nonNegative', () => number(checks.nonNegative, { type: 'number', minimum: 0 }));
export const count = number(checks.count, { type: 'integer', minimum: 1 });

/** A button's or a team's name or number. */
export const nameOrNumber: Description<string | number> = either(
  { text, number: leaf(checks.finite, { type: 'number' }) },
  (value) => (typeof value === 'number' ? 'number' : 'text'),
);

const segment = String.raw`(?!\s*(\.|$))[^."',\u0000-\u001f\u007f-\u009f\u2028\u2029]+`;
const tagSchema = { type: 'string', pattern: String.raw`^(?!\s)(?!.*\s$)${segment}(\.${segment})*$` };
const anyCase = (word: string): string => word.replace(/./g, (sign) => `[${sign.toUpperCase()}${sign}]`);

export const tag: Description<TagName> = named('tag', () => leaf(tagName, tagSchema));
export const tags: Description<readonly TagName[]> = named('tags', () => listOf(tag));
export const cueTag: Description<TagName> = named('cueTag', () =>
  leaf(checkCueTag, { allOf: [tagSchema, { type: 'string', pattern: `^${anyCase('gameplaycue')}(\\.|$)` }] }),
);

export function checkAttribute(name: string, at: Cursor, key?: true): void {
  const { attributeNames } = at.catalog;
  if (attributeNames && !attributeNames.has(name))
    at.mistake(`names the attribute "${name}", which no set has.${didYouMean(name, attributeNames)}`, key);
}

export const attribute: Description<AttributeName> = {
  ...text,
  read(value, at) {
    const name = at.check(checks.text, value);
    if (name !== undefined) checkAttribute(name, at);
    return name;
  },
};

/** Anything. Where formulas are live, they are found at any depth. */
export const json: Description<Json> = {
  read: (value, at) =>
    Array.isArray(value) ? jsonList.read(value, at) : checks.isObject(value) ? jsonObject.read(value, at) : value,
  schema: () => ({}),
};
const jsonList = listOf(json);
export const jsonObject: Description<Readonly<Record<string, Json>>> = recordOf(json);

export const point = named('point', () =>
  fields({ x: [finite, 'Along x.'], y: [finite, 'Along y.'], z: [finite, 'Along z. Default 0.'] }, 'x', 'y'),
);

/** An ASC or target data, which only a formula can give, or an ASC's id. */
export const who: Description<string> = {
  ...text,
  read: (value, at) =>
    at.setting.live && typeof value === 'string' && /^(source|target|(context|event)\..*)$/.test(value)
      ? at.mistake(`would be the ASC whose id is "${value}". For the formula, write "=${value}".`)
      : text.read(value, at),
};

/** For where the library takes one ASC. An id gives its ASC, and target data its first, or nobody. */
export const oneAsc: Description<string> = {
  ...who,
  takesFormulas: true,
  read(value, at) {
    if (!at.setting.live) return who.read(value, at);
    const get = getterOf(read(who, value, at));
    return new Later((scope) => {
      const given = get(scope);
      return whoIs(given, scope.world)?.api ?? (Array.isArray(given) ? undefined : given);
    });
  },
};
