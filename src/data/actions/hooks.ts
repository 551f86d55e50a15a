// The functions of a definition, written as a formula or as a list of actions.
import type { Name } from '../formulas/compile.js';
import type { Scope } from '../formulas/scope.js';
import type { Setting } from '../reading/cursor.js';
import type { Description } from '../reading/description.js';
import type { Getter } from '../reading/later.js';
import type { Step } from './action.js';
import { actions, assignedIn, inOrder, type ActionsData } from './action-list.js';
import { condition } from './conditions.js';

/** Where a hook stands, and how the arguments that the library calls it with become a scope. */
export interface HookPlace<Args extends readonly unknown[]> extends Pick<Setting, 'noun' | 'within'> {
  readonly names: readonly Name[];
  readonly scopeOf: (...args: Args) => Scope;
}

export const actionsHook = <Args extends readonly unknown[]>({
  scopeOf,
  names,
  ...place
}: HookPlace<Args>): Description<ActionsData> => ({
  ...actions,
  read: (value, outer) =>
    outer
      .with({ ...place, names: [...names, 'context'], contextKeys: new Set(assignedIn(value)) })
      .make(value, (at) => {
        const run = inOrder(actions.read(value, at) as Step[]);
        return (...args: Args): void => run(scopeOf(...args));
      }),
});

/** `answer` turns the formula's result into what the hook must return. */
export const formulaHook = <Args extends readonly unknown[]>(
  { scopeOf, ...place }: HookPlace<Args>,
  answer: (result: unknown) => unknown = Boolean,
): Description<string> => ({
  ...condition,
  read: (value, outer) =>
    outer.with(place).make(value, (at) => {
      const get = condition.read(value, at) as Getter;
      return (...args: Args): unknown => answer(get(scopeOf(...args)));
    }),
});
