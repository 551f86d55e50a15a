import type { TaskLogic } from '../../api/task-types.js';
import { meetsTagRequirements } from '../../asc/checks/running-requirements.js';
import { flag, nonNegative } from '../../validation/checks.js';
import { createTask, taskInput } from '../define-task.js';
import type { TaskRun } from '../task-run.js';
import type { Sent } from './create-wait.js';
import { listenFor, type ButtonInput, type Waited } from './input.js';

interface Input extends ButtonInput {
  /** After this many milliseconds from its start, it sends `input.timedOut` and ends without a result. Default: never. */
  readonly timeout?: number;
  /** A press counts only while the ability's tag requirements pass and nothing else blocks it. Default false. */
  readonly checkRequirements?: boolean;
}

type Event = Sent<'input.pressed', Waited> | Sent<'input.timedOut', Waited>;
/** Its state is true on a server whose own time is up, and which waits a little for its client's word. */
type Run = TaskRun<Input, Waited, true | undefined, Event>;

const TIMED_OUT = 'timedOut';

function timeOut(task: Run): void {
  task.send({ type: 'input.timedOut', waited: task.elapsed });
  task.end();
}

/**
 * The side that has the button decides between a last-moment press and the timeout, so that both charts take the same
 * way. A server believes a timeout no sooner than its own, and waits for a late press no longer than its `holdTime`.
 */
function timeIsUp(task: Run): void {
  const { twin } = task.activation;
  if (twin.takesInput) return twin.signal(task.path, TIMED_OUT, () => timeOut(task));
  if (task.state) return timeOut(task);
  task.state = true;
  twin.deliver();
  if (twin.holdTime) task.setTimer(twin.holdTime);
  else timeOut(task);
}

/**
 * Waits until the ability's input is pressed. With `repeat` it sends `input.pressed` each time instead of finishing.
 *
 * @example
 * invoke: { src: 'waitInputPress', input: { timeout: 4000 }, onDone: 'returned' },
 * on: { 'input.timedOut': 'stayed' },
 */
export const waitInputPress: TaskLogic<Input, Waited, Event> = /* @__PURE__ */ createTask<
  Input,
  Waited,
  true | undefined,
  Event
>({
  id: 'waitInputPress',
  input: /* @__PURE__ */ taskInput({ ifAlready: flag, repeat: flag, timeout: nonNegative, checkRequirements: flag }),
  start(task) {
    if (task.input.timeout !== undefined) task.setTimer(task.input.timeout);
    listenFor(task, 'press', 'input.pressed', task.input.ifAlready);
  },
  resume: (task) => listenFor(task, 'press', 'input.pressed'),
  timer: timeIsUp,
  acceptsInput: ({ input, activation }) => !input.checkRequirements || meetsTagRequirements(activation),
  receive(task, data) {
    if (data !== TIMED_OUT || !task.state) return false;
    timeOut(task);
    return true;
  },
});
