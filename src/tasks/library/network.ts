import type { TaskLogic } from '../../api/task-types.js';
import { requestEnd } from '../../asc/activation/end.js';
import { oneOf, positive } from '../../validation/checks.js';
import { createTask, taskInput } from '../define-task.js';
import type { TaskRun } from '../task-run.js';

interface Input {
  /** Who waits for the other to get here. Default `both`. */
  readonly wait?: 'both' | 'server' | 'client';
  /** The milliseconds after which the wait cancels the ability. Default 5,000. */
  readonly timeout?: number;
}

/** The client goes on in a new prediction window, and the server goes on when it hears of that. */
function goOn(task: TaskRun<Input, void, undefined, never>): void {
  task.activation.twin.signal(task.path, 'sync', () => task.finish());
}

function sync(task: TaskRun<Input, void, undefined, never>): void {
  const { twin } = task.activation;
  const { wait = 'both', timeout = 5000 } = task.input;
  if (twin.side === 'server' && wait !== 'server') twin.signal(task.path, 'sync');
  if (twin.side === 'none' || (twin.side === 'server' && wait === 'client')) task.finish();
  else if (twin.side === 'client' && wait === 'server') goOn(task);
  else task.setTimer(timeout);
}

/**
 * Makes the client and the server, or one of them, wait for the other. Unless only the client waits, it opens a new
 * prediction window. With no other side it finishes at once.
 *
 * @example
 * invoke: { src: 'waitNetSync', input: { wait: 'server' }, onDone: 'striking' },
 */
export const waitNetSync: TaskLogic<Input> = /* @__PURE__ */ createTask<Input>({
  id: 'waitNetSync',
  input: /* @__PURE__ */ taskInput({ wait: /* @__PURE__ */ oneOf('both', 'server', 'client'), timeout: positive }),
  start: sync,
  // A restored world has no other side to wait for, so the task finishes in the next tick. If it was restored and saved
  // again before that tick, it has the timer already.
  resume(task) {
    if (task.activation.twin.side === 'none' && !task.timers?.some(({ owner }) => owner.name === 'restored'))
      task.setTimer(0, 'restored');
  },
  // What either side said before the drop may have been lost.
  rejoin: sync,
  timer(task, name) {
    if (name === 'restored') task.finish();
    else if (!task.activation.twin.awaitsReturn) requestEnd(task.activation, 'syncTimeout');
  },
  receive(task, data) {
    const { twin } = task.activation;
    if (data !== 'sync') return false;
    if (twin.side === 'client' && task.input.wait === 'client') twin.serverIsAhead = true;
    if (twin.side === 'client' && task.input.wait !== 'client') goOn(task);
    else task.finish();
    return true;
  },
});

/**
 * On a predicting client, waits until the server has accepted the activation. Anywhere else it finishes at once.
 *
 * @example
 * invoke: { src: 'waitServerConfirm', onDone: 'teleporting' },
 */
export const waitServerConfirm: TaskLogic<object> = /* @__PURE__ */ createTask<object>({
  id: 'waitServerConfirm',
  input: /* @__PURE__ */ taskInput({}),
  start: (task) => void (task.activation.twin.accepted && task.finish()),
  receive(task, data) {
    if (data !== 'accepted') return false;
    // The server did not wait, so from here on it is ahead.
    task.activation.twin.serverIsAhead = true;
    task.finish();
    return true;
  },
});
