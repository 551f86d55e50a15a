// A cast's tasks keep their input through a restore, since the next cast has the new numbers. A passive has no next cast.
import { stopChild } from 'xstate';
import type { Activation } from '../../asc/state/activation.js';
import { CATCH_UP } from '../../machines/ability-lifecycle.js';
import { parentOf, snapshotOf } from '../../machines/xstate/internals.js';
import { writtenInput } from '../../machines/xstate/nest-chart.js';
import { waitsOf } from '../../machines/xstate/state-waits.js';
import type { TaskRun } from '../../tasks/task-run.js';
import { fail } from '../../validation/checks.js';
import { passiveCause } from '../save/outlines.js';
import { fitInput } from './fit-ability.js';
import type { Patch } from './patch.js';
import { same } from './same-definition.js';

/** These come to an end by themselves, and starting one again would repeat what it has done. */
const shortLived = new Set(['waitDelay', 'moveToLocation', 'playMontageAndWait', 'spawnActor', 'waitTargetData']);

/** Stands for the event that started a task, which a save does not hold. Reading what it carried throws. */
const unknownEvent = /* @__PURE__ */ new Proxy(
  {},
  { get: (_, field) => (field === 'type' ? CATCH_UP : fail('A restore', 'the event is not saved.')) },
);

/** Whether the chart would now start the task with another input. `given` is the `input` of its `invoke`. */
function isOutdated(patch: Patch, { rules, input, actor, activation, label }: TaskRun, given: unknown): boolean {
  const self = parentOf(actor)!;
  const args = { self, context: snapshotOf(self).context, event: unknownEvent };

  try {
    const now: unknown = typeof given === 'function' ? patch.consult(() => given(args)) : given;
    return !same(input, rules.input!(fitInput(patch, activation.asc, now), label, 'input'));
  } catch {
    // An input that cannot be worked out again, such as one made from the event, stays as it was saved.
    return false;
  }
}

/** With `refresh`, the actions that start a passive's built-in tasks again, where its chart gives them another input. */
export function renewPassiveTasks(patch: Patch, { rules, instance }: Activation, tasks: readonly TaskRun[]): unknown[] {
  if (!patch.refresh || !rules.machine || passiveCause(rules) === undefined) return [];
  const { actor: chart } = instance!;
  const renewable = tasks.filter(
    (task) => task.rules.input && !shortLived.has(task.rules.id) && parentOf(task.actor) === chart,
  );
  return waitsOf(snapshotOf(chart)).flatMap(({ invoke, start }) => {
    const task = renewable.find(({ actor }) => actor.id === invoke?.id);
    return task && isOutdated(patch, task, writtenInput(invoke!.input)) ? [stopChild(invoke!.id), start] : [];
  });
}
