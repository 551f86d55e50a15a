// An effect's functions: `canApply`, and its executions, which are actions or executions of the game's own by name.
import type { CalculationContext, ExecutedModifier, ExecutionContext } from '../../api/effect-types.js';

import type { FormulaFacts } from '../../effects/definition/magnitude.js';
import { list } from '../../validation/checks.js';
import type { Step } from '../actions/action.js';
import { assignedIn, builtInActions, inOrder, oneAction, type ActionData } from '../actions/action-list.js';
import { formulaHook } from '../actions/hooks.js';
import type { Formula, Name } from '../formulas/compile.js';
import { capturesFor } from '../formulas/magnitude.js';
import { calculationScope } from '../formulas/scope.js';
import { choose } from '../reading/choice.js';
import type { Cursor } from '../reading/cursor.js';
import { has, listOf, type Description } from '../reading/description.js';
import { lookUp } from '../reading/known.js';

export const effectNames: readonly Name[] = ['level', 'stacks', 'caller', 'source', 'target', 'data', 'effect', 'cast'];

export const canApply = formulaHook<[CalculationContext]>({
  noun: 'canApply',
  names: effectNames,
  scopeOf: calculationScope,
});

/** Actions that follow each other are one execution, whose attributes are captured as a magnitude's are. */
function readRun(items: readonly unknown[], first: number, outer: Cursor): object {
  let captures = {};
  const certain: Formula[] = [];
  let callersInBranches: string[] = [];
  const setting = { noun: 'an execution', names: [...effectNames, 'context' as const], within: 'execution' as const };
  const calculate = outer.with({ ...setting, contextKeys: new Set(assignedIn(items)) }).make(items, (at, formulas) => {
    const steps = items.map((item, index) => {
      const before = formulas.length;
      const step = oneAction.read(item, at.into(first + index)) as Step;
      if (!has(item, 'if')) certain.push(...formulas.slice(before));
      return step;
    });
    const run = inOrder(steps);
    captures = capturesFor(formulas);
    callersInBranches = formulas.flatMap(({ callers }) => callers);
    return (context: ExecutionContext): ExecutedModifier[] => {
      const modifiers: ExecutedModifier[] = [];
      run(calculationScope(context), { context, modifiers });
      return modifiers;
    };
  });
  // A set-by-caller value that is read outside any branch is then found missing before anything is applied.
  const formula: FormulaFacts = {
    text: certain.map(({ text }) => text).join('; '),
    values: [],
    callers: certain.flatMap(({ callers }) => callers),
    callersInBranches,
  };
  return { captures, calculate: Object.assign(calculate, { formula }) };
}

export const executions: Description<readonly ActionData[]> = {
  ...listOf(oneAction),
  read(value, at) {
    const items = at.check(list, value) ?? [];
    const isNamed = (item: unknown): boolean =>
      typeof item === 'string' && !lookUp(builtInActions, item) && !lookUp(at.catalog.known.actions, item);
    const made: unknown[] = [];
    for (let first = 0, end; first < items.length; first = end) {
      end = first + 1;
      if (isNamed(items[first])) made.push(choose('executions', {}, items[first], at.into(first))?.own);
      else {
        while (end < items.length && !isNamed(items[end])) end++;
        made.push(readRun(items.slice(first, end), first, at));
      }
    }
    return made;
  },
};
