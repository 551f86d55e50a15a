import { flag } from '../validation/checks.js';
import { createTask, taskInput } from './define-task.js';
import type { TaskRun } from './task-run.js';
import type { TaskLogic } from './task-types.js';

interface Input {
  /** Reports at once if the input is already so. Default false. */
  readonly ifAlready?: boolean;
  /** Sends an event each time, and never finishes. Default false. */
  readonly repeat?: boolean;
}

/** The milliseconds since the task started. */
type Waited = { readonly waited: number };
type Sent<Type extends string> = { readonly type: Type; readonly name: string } & Waited;

export type InputWait<Type extends string> = TaskLogic<Input, Waited, Sent<Type>>;

export function inputWait<Type extends string>(id: string, kind: 'press' | 'release', type: Type): InputWait<Type> {
  const listen = (task: TaskRun<Input, Waited, undefined, Sent<Type>>, ifAlready = false): void =>
    task.onInput(
      kind,
      () => (task.input.repeat ? task.send({ type, waited: task.elapsed }) : task.finish({ waited: task.elapsed })),
      { ifAlready },
    );
  return createTask<Input, Waited, undefined, Sent<Type>>({
    id,
    input: taskInput({ ifAlready: flag, repeat: flag }),
    start: (task) => listen(task, task.input.ifAlready),
    resume: listen,
  });
}
