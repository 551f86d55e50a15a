import type { TargetData, Vector } from '../../api/target-data.js';
import type { TargetFilter } from '../../api/targeting-types.js';
import type { TaskLogic } from '../../api/task-types.js';
import { vector } from '../../spatial/vector.js';
import { flag, nonNegative } from '../../validation/checks.js';
import { createTask, taskInput } from '../define-task.js';
import { passesFilter, targetFilter } from '../targeting/filter.js';
import type { TaskRun } from '../task-run.js';
import { report } from './create-wait.js';

interface Input {
  readonly radius: number;
  /** The sphere's centre. Default: it follows the caster. */
  readonly at?: Vector;
  readonly filter?: TargetFilter;
  /** Sends an event each time that bodies come in, and never finishes. Default false. */
  readonly repeat?: boolean;
}

/** One `actors` entry with those that have just come in, nearest first. */
type Output = { readonly data: TargetData };
type Sent = { readonly type: 'overlap.began'; readonly name: string } & Output;
/** The ids of those that were inside at the last look. */
type Inside = string[] | undefined;

function look(task: TaskRun<Input, Output, Inside, Sent>): void {
  const { asc, world, input } = task;
  const before = new Set(task.state);
  const bodies = new Set(world.spatial.overlap(input.at ?? world.spatial.positionOf(asc), input.radius));
  task.state = [...bodies].filter((body) => passesFilter(body, asc, input.filter)).map(({ id }) => id);
  const ids = task.state.filter((id) => !before.has(id));
  if (ids.length > 0) report(task, 'overlap.began', { data: [{ kind: 'actors', ids }] });
}

/**
 * Finishes with the bodies that touch a sphere. It looks when it starts and at the end of every tick. With `repeat` it
 * sends `overlap.began` for each arrival.
 *
 * @example
 * invoke: { src: 'waitOverlap', input: { radius: 2, filter: { relation: 'enemy' } }, onDone: 'sprung' },
 */
export const waitOverlap: TaskLogic<Input, Output, Sent> = /* @__PURE__ */ createTask<Input, Output, Inside, Sent>({
  id: 'waitOverlap',
  input: /* @__PURE__ */ taskInput({ radius: nonNegative, at: vector, filter: targetFilter, repeat: flag }, 'radius'),
  start: look,
  tick: look,
});
