import type { Vector } from '../../api/target-data.js';
import type { TaskLogic } from '../../api/task-types.js';
import { add, copyOf, vector } from '../../spatial/vector.js';
import { nonNegative } from '../../validation/checks.js';
import { createTask, taskInput } from '../define-task.js';

interface Input {
  readonly to: Vector;
  /** How long the move takes. */
  readonly ms: number;
}

/**
 * Moves the caster in a straight line at an even speed, through `spatial.move` at the end of every tick, and finishes
 * on arrival. Ended early, it leaves the caster where the last tick put it.
 */
export const moveToLocation: TaskLogic<Input> = /* @__PURE__ */ createTask<Input, void, { from: Vector }>({
  id: 'moveToLocation',
  input: /* @__PURE__ */ taskInput({ to: vector, ms: nonNegative }, 'to', 'ms'),
  start(task) {
    const position = copyOf(task.world.spatial.positionOf(task.asc));
    task.state = { from: vector(position, task.label, 'the position') };
    task.setTimer(task.input.ms);
  },
  tick({ world, asc, elapsed, input: { to, ms }, state: { from } }) {
    if (elapsed < ms) world.spatial.move(asc, add(from, add(to, from, -1), elapsed / ms));
  },
  timer(task) {
    task.world.spatial.move(task.asc, task.input.to);
    task.finish();
  },
});
