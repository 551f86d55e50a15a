import type { Asc } from '../../api/asc-types.js';
import { targetIds, type TargetData, type Vector } from '../../api/target-data.js';
import type { TaskLogic } from '../../api/task-types.js';
import { targetData } from '../../asc/state/event-payload.js';
import { add, copyOf, vector } from '../../spatial/vector.js';
import { anything, nonNegative } from '../../validation/checks.js';
import { createTask, taskInput } from '../define-task.js';
import type { TaskRun } from '../task-run.js';

interface Input {
  readonly to: Vector;
  /** How long the move takes. */
  readonly ms: number;
  /** Whom to move: an ASC, its id, or the first ASC of target data. Default: the caster. */
  readonly asc?: Asc | string | TargetData;
}

type State = { from: Vector };

/** The ASC that is moved, unless it is gone. */
function bodyOf({ activation: { world }, asc: caster, input, label }: TaskRun<Input, void, State>): Asc | undefined {
  const { asc } = input;
  if (asc === undefined) return caster;
  const who = Array.isArray(asc) ? targetIds(targetData(asc, label, 'input.asc'))[0] : asc;
  if (who === undefined) return undefined;
  const body = typeof who === 'string' ? world.find(who) : world.stateOf(who, label, 'input.asc');
  return body && !body.destroyed ? body.api : undefined;
}

/**
 * Moves the caster, or `asc`, in a straight line at an even speed, through `spatial.move` at the end of every tick. It
 * finishes on arrival, or on finding that `asc` is gone. Ended early, it leaves the body where the last tick put it.
 *
 * @example
 * invoke: { src: 'moveToLocation', input: { to: { x: 8, y: 0 }, ms: 250 }, onDone: 'landed' },
 */
export const moveToLocation: TaskLogic<Input> = /* @__PURE__ */ createTask<Input, void, State>({
  id: 'moveToLocation',
  input: /* @__PURE__ */ taskInput({ to: vector, ms: nonNegative, asc: anything }, 'to', 'ms'),
  start(task) {
    const body = bodyOf(task);
    if (!body) return task.finish();
    const position = copyOf(task.world.spatial.positionOf(body));
    task.state = { from: vector(position, task.label, 'the position') };
    task.setTimer(task.input.ms);
  },
  tick(task) {
    const { world, elapsed, input, state } = task;
    const body = bodyOf(task);
    if (!body) return task.finish();
    if (elapsed < input.ms)
      world.spatial.move(body, add(state.from, add(input.to, state.from, -1), elapsed / input.ms));
  },
  timer(task) {
    const body = bodyOf(task);
    if (body) task.world.spatial.move(body, task.input.to);
    task.finish();
  },
});
