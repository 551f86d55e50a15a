import type { TaskLogic } from '../../api/task-types.js';
import { count, nonNegative, positive } from '../../validation/checks.js';
import { createTask, taskInput } from '../define-task.js';
import type { TaskRun } from '../task-run.js';
import type { Sent } from './create-wait.js';

/** Finishes after `ms` milliseconds. With 0 it finishes in the next tick, or later in the present one. */
export const waitDelay: TaskLogic<{ readonly ms: number }> = /* @__PURE__ */ createTask<{ ms: number }>({
  id: 'waitDelay',
  input: /* @__PURE__ */ taskInput({ ms: nonNegative }, 'ms'),
  start: (task) => task.setTimer(task.input.ms),
  timer: (task) => task.finish(),
});

interface Input {
  /** In milliseconds. It may be 0 only with a `count`. */
  readonly interval: number;
  /** Default: no end. */
  readonly count?: number;
}

type Event = Sent<'repeat.performed', { readonly index: number }>;

/** Its state is how many it has sent. */
function perform(task: TaskRun<Input, void, number, Event>): void {
  const index = task.state++;
  const isLast = task.state === task.input.count;

  if (!isLast) task.setTimerFromStart(task.state * task.input.interval);
  task.send({ type: 'repeat.performed', index });
  if (isLast) task.finish();
}

/** Sends `repeat.performed`, with an `index` from 0, at once and then at each interval. It finishes with the last. */
export const repeat: TaskLogic<Input, void, Event> = /* @__PURE__ */ createTask<Input, void, number, Event>({
  id: 'repeat',
  input: /* @__PURE__ */ taskInput({ interval: nonNegative, count }, 'interval'),
  start(task) {
    if (!task.input.count) positive(task.input.interval, task.label, 'without a count, input.interval');
    task.state = 0;
    perform(task);
  },
  timer: perform,
});
