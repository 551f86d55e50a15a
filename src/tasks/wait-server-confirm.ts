import { createTask, taskInput } from './define-task.js';
import type { TaskLogic } from './task-types.js';

/** On a predicting client, waits until the server has accepted the activation. Anywhere else it finishes at once. */
export const waitServerConfirm: TaskLogic<object> = /* @__PURE__ */ createTask<object>({
  id: 'waitServerConfirm',
  input: /* @__PURE__ */ taskInput({}),
  start: (task) => void (task.activation.twin?.accepted !== false && task.finish()),
  receive(task, data) {
    if (data !== 'accepted') return false;
    // The server did not wait, so from here on it is ahead.
    task.activation.twin!.follows = true;
    task.finish();
    return true;
  },
});
