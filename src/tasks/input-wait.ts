import type { InputKind } from '../asc/activation.js';
import { flag } from '../validation/checks.js';
import { createTask, taskInput } from './define-task.js';
import type { TaskRun } from './task-run.js';
import type { TaskLogic } from './task-types.js';
import type { Sent } from './watching.js';

export interface Repeating {
  /** Sends an event each time, and never finishes. Default false. */
  readonly repeat?: boolean;
}

interface Input extends Repeating {
  /** Reports at once if the input is already so. Default false. */
  readonly ifAlready?: boolean;
}

export interface Waited {
  /** The milliseconds since the task started. */
  readonly waited: number;
}

/** A confirm or a cancel is a moment and not a state, so those two have no `ifAlready`. */
export type InputWait<Type extends string> = TaskLogic<
  Type extends 'input.pressed' | 'input.released' ? Input : Repeating,
  Waited,
  Sent<Type, Waited>
>;

export function inputWait<Type extends string>(id: string, kind: InputKind, type: Type): InputWait<Type> {
  const listen = (task: TaskRun<Input, Waited, undefined, Sent<Type, Waited>>, ifAlready = false): void =>
    task.onInput(
      kind,
      () => (task.input.repeat ? task.send({ type, waited: task.elapsed }) : task.finish({ waited: task.elapsed })),
      { ifAlready },
    );
  return createTask<Input, Waited, undefined, Sent<Type, Waited>>({
    id,
    input: taskInput(kind === 'press' || kind === 'release' ? { ifAlready: flag, repeat: flag } : { repeat: flag }),
    start: (task) => listen(task, task.input.ifAlready),
    resume: listen,
  }) as InputWait<Type>;
}
