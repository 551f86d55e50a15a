// What an action is, and what the tables of built-in ones are written with.
import type { Asc } from '../../api/asc-types.js';
import type { ExecutedModifier, ExecutionContext } from '../../api/effect-types.js';
import { targetIds } from '../../api/target-data.js';
import { ascStateOf } from '../../asc/asc-api.js';
import { fail, show } from '../../validation/checks.js';
import { isTargetData, whoIs } from '../formulas/operands.js';
import { withRenames, type Scope } from '../formulas/scope.js';
import type { Cursor } from '../reading/cursor.js';
import { fields, live, type Description, type Fields } from '../reading/description.js';
import { getterOf, type Getter } from '../reading/later.js';
import { who } from '../values/basics.js';

/** The execution that a list of actions is, with the modifiers that it has given so far. */
export interface Execution {
  readonly context: ExecutionContext;
  readonly modifiers: ExecutedModifier[];
}

export type Step = (scope: Scope, execution?: Execution) => void;

/** An action's parameters as they were read: any part may be a `Later`. */
export type ReadParams = Readonly<Record<string, unknown>>;

export interface ActionEntry {
  readonly about: string;
  readonly params: Description;
  /** Where alone it makes sense. */
  readonly needs?: 'cast' | 'chart' | 'execution';
  /** Makes the step. A throw is a mistake. */
  readonly step?: (params: ReadParams, at: Cursor) => Step;
  /** Makes XState's own action for a chart, where a step cannot do the work. */
  readonly inChart?: (params: ReadParams, at: Cursor) => object;
}

export type ActionTable = Readonly<Record<string, ActionEntry>>;

export const paramsOf = (all: Fields, ...required: string[]): Description => live(fields(all, ...required));

/** An action that works out its parameters and passes them on. The library's own method checks them. */
export const action = <Params>(
  about: string,
  params: Description,
  run: (scope: Scope, params: Params, execution: Execution | undefined) => unknown,
): ActionEntry => ({
  about,
  params,
  step(read) {
    const get = getterOf<Params>(read);
    return (scope, execution) => void run(scope, withRenames(scope, get(scope)), execution);
  },
});

export const toField = [who, 'Whom it is done to: an ASC or target data. Default: the owner.'] as const;

/** The living ASCs that `to` names, or without it the owner. */
export function recipientsOf(params: ReadParams, { setting: { owner }, label }: Cursor): Getter<Asc[]> {
  if (!('to' in params)) return (scope) => [scope.owner];
  const get = getterOf(params['to']);
  return (scope) => {
    const to = get(scope);
    if (ascStateOf(to)) return (to as Asc).destroyed ? [] : [to as Asc];
    if (!to) return [];
    if (typeof to !== 'string' && !Array.isArray(to))
      fail(owner, `${label}.to must be an ASC, its id or target data, not ${show(to)}.`);
    const each: readonly unknown[] = isTargetData(to) ? targetIds(to) : [to].flat();
    return each.flatMap((one) => whoIs(one, scope.world)?.api ?? []).filter((asc) => !asc.destroyed);
  };
}

/** An action that is done to each ASC that `to` names. */
export const actionOnAsc = <Params>(
  about: string,
  own: Fields,
  required: readonly string[],
  run: (asc: Asc, params: Params, scope: Scope) => unknown,
): ActionEntry => ({
  about,
  params: paramsOf({ ...own, to: toField }, ...required),
  step(read, at) {
    const { to: _to, ...rest } = read;
    const [recipients, get] = [recipientsOf(read, at), getterOf<Params>(rest)];
    return (scope) => {
      const ascs = recipients(scope);
      const params = ascs.length > 0 ? withRenames(scope, get(scope)) : undefined;
      for (const asc of ascs) run(asc, params!, scope);
    };
  },
});

/** Marks a table of actions as needing something. */
export const needing = (needs: ActionEntry['needs'], table: ActionTable): ActionTable =>
  Object.fromEntries(Object.entries(table).map(([name, entry]) => [name, { ...entry, needs }]));
