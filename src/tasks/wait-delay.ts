import { nonNegative } from '../validation/checks.js';
import { createTask, taskInput } from './define-task.js';
import type { TaskLogic } from './task-types.js';

/** Finishes after `ms` milliseconds. With 0 it finishes in the next tick, or later in the present one. */
export const waitDelay: TaskLogic<{ readonly ms: number }> = /* @__PURE__ */ createTask<{ ms: number }>({
  id: 'waitDelay',
  input: /* @__PURE__ */ taskInput({ ms: nonNegative }, 'ms'),
  start: (task) => task.setTimer(task.input.ms),
  timer: (task) => task.finish(),
});
