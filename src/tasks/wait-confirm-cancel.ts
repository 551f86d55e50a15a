import { flag } from '../validation/checks.js';
import { createTask, taskInput } from './define-task.js';
import type { Repeating, Waited } from './input-wait.js';
import type { TaskRun } from './task-run.js';
import type { TaskLogic } from './task-types.js';
import type { Sent } from './watching.js';

type Answer = Waited & { readonly confirmed: boolean };
type Event = Sent<'input.confirmed', Waited> | Sent<'input.cancelled', Waited>;

function listen(task: TaskRun<Repeating, Answer, undefined, Event>): void {
  const answer = (confirmed: boolean): void => {
    const waited = task.elapsed;
    task.send({ type: confirmed ? 'input.confirmed' : 'input.cancelled', waited });
    if (!task.input.repeat) task.finish({ confirmed, waited });
  };
  task.onInput('confirm', () => answer(true));
  task.onInput('cancel', () => answer(false));
}

/** Sends `input.confirmed` or `input.cancelled` for the ASC-wide inputs. Without `repeat` it then finishes. */
export const waitConfirmCancel: TaskLogic<Repeating, Answer, Event> = /* @__PURE__ */ createTask<
  Repeating,
  Answer,
  undefined,
  Event
>({
  id: 'waitConfirmCancel',
  input: /* @__PURE__ */ taskInput({ repeat: flag }),
  start: listen,
  resume: listen,
});
