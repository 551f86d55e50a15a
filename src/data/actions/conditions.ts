// A condition is a formula, or a guard by its name.
import { suppliedToCharts } from '../../asc/authoring/chart-actions.js';
import { isObject, text as checkText } from '../../validation/checks.js';
import { choose } from '../reading/choice.js';
import type { Cursor } from '../reading/cursor.js';
import { either, fields, leaf, type Description } from '../reading/description.js';
import { lookUp } from '../reading/known.js';
import { type Getter } from '../reading/later.js';
import { readFormula } from '../reading/read-formula.js';
import { text } from '../values/basics.js';
import { argsOf, chartData, inChart, labelled } from './chart-scope.js';

type Guard = (args: object, params: unknown) => boolean;

const supplied: Readonly<Record<string, Guard>> = suppliedToCharts.guards as never;

/** Where only a formula can stand, it needs no `=`. It is read as the function that works it out. */
export const formula: Description<string> = {
  ...text,
  read(value, at) {
    const source = at.check(checkText, value);
    return source === undefined ? undefined : readFormula(source, at)?.evaluate;
  },
};

export const condition: Description<string> = {
  ...text,
  read(value, at): Getter | undefined {
    const name = at.check(checkText, value);
    if (name === undefined) return undefined;
    const own = lookUp(at.catalog.known.guards, name) as Guard | undefined;
    const guard = own ?? (at.setting.within === 'cast' ? lookUp(supplied, name) : undefined);
    if (own) at.setting.uses?.push(() => own);
    return guard ? (scope) => guard(argsOf(scope), undefined) : (formula.read(value, at) as Getter);
  },
};

function readGuard(name: string, params: unknown, at: Cursor): unknown {
  if (name.startsWith('=')) {
    const get = formula.read(name, at) as Getter;
    return labelled(
      name.slice(1).trim(),
      inChart((scope) => !!get(scope), true),
    );
  }
  const chosen = choose('guards', supplied, name, at);
  if (chosen?.own) at.setting.chart!.guards[name] = chosen.own;
  return { type: name, params };
}

const guardName = leaf(checkText, {
  anyOf: [{ enum: Object.keys(supplied) }, { type: 'string', minLength: 1 }],
});
const guardFields = fields(
  { type: [guardName, "A guard's name."], params: [chartData, "For a guard of the game's own."] },
  'type',
);
const written = either({ guardName, guardFields }, (value) => (isObject(value) ? 'guardFields' : 'guardName'));

/** A transition's guard. */
export const guard: typeof written = {
  ...written,
  read: (value, outer) =>
    outer.make(value, (at) => {
      const [sound, read] = at.trial(() => written.read(value, at) as string | { type: string; params?: unknown });
      if (!sound) return {};
      return (
        typeof read === 'string' ? readGuard(read, undefined, at) : readGuard(read.type, read.params, at.into('type'))
      ) as object;
    }),
};
