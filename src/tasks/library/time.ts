import type { TaskLogic } from '../../api/task-types.js';
import { count, flag, nonNegative, positive } from '../../validation/checks.js';
import { createTask, taskInput } from '../define-task.js';
import type { TaskRun } from '../task-run.js';
import type { Sent } from './create-wait.js';

/**
 * Finishes after `ms` milliseconds. With 0 it finishes in the next tick, or later in the present one.
 *
 * @example
 * invoke: { src: 'waitDelay', input: { ms: 500 }, onDone: 'striking' },
 */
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
  /** With false, the first comes after one interval. Default true. */
  readonly immediate?: boolean;
}

type Event = Sent<'repeat.performed', { readonly index: number }>;

/** Its state is how many it has sent. */
type Run = TaskRun<Input, void, number, Event>;

function scheduleNext(task: Run): void {
  const { interval, immediate = true } = task.input;
  task.setTimerFromStart((task.state + (immediate ? 0 : 1)) * interval);
}

function perform(task: Run): void {
  const index = task.state++;
  const isLast = task.state === task.input.count;

  if (!isLast) scheduleNext(task);
  task.send({ type: 'repeat.performed', index });
  if (isLast) task.finish();
}

/**
 * Sends `repeat.performed`, with an `index` from 0, at each interval, and by default at once. It finishes with the
 * last.
 *
 * @example
 * invoke: { src: 'repeat', input: { interval: 500, count: 4 }, onDone: 'done' },
 * on: { 'repeat.performed': { actions: ({ context }) => context.ability.executeCue('GameplayCue.Pulse') } },
 */
export const repeat: TaskLogic<Input, void, Event> = /* @__PURE__ */ createTask<Input, void, number, Event>({
  id: 'repeat',
  input: /* @__PURE__ */ taskInput({ interval: nonNegative, count, immediate: flag }, 'interval'),
  start(task) {
    if (!task.input.count) positive(task.input.interval, task.label, 'without a count, input.interval');
    task.state = 0;
    if (task.input.immediate === false) scheduleNext(task);
    else perform(task);
  },
  timer: perform,
});
