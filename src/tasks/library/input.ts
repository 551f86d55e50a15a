import type { AnyEventObject } from 'xstate';
import type { TaskLogic } from '../../api/task-types.js';
import type { InputKind } from '../../asc/state/activation.js';
import { flag } from '../../validation/checks.js';
import { createTask, taskInput } from '../define-task.js';
import type { TaskRun } from '../task-run.js';
import { report, type Sent } from './create-wait.js';

interface Repeating {
  /** Sends an event each time, and never finishes. Default false. */
  readonly repeat?: boolean;
}

export interface ButtonInput extends Repeating {
  /** Reports at once if the input is already so. Default false. */
  readonly ifAlready?: boolean;
}

export interface Waited {
  /** The milliseconds since the task started. */
  readonly waited: number;
}

/** Finishes at an input, or with `repeat` sends each one as an event of this type. */
export function listenFor<State, Event extends AnyEventObject>(
  task: TaskRun<Repeating, Waited, State, Event>,
  kind: InputKind,
  type: Event['type'],
  ifAlready = false,
): void {
  task.onInput(kind, () => report(task, type, { waited: task.elapsed }), { ifAlready });
}

/** A confirm or a cancel is a moment and not a state, so those two have no `ifAlready`. */
type InputWait<Type extends string> = TaskLogic<
  Type extends 'input.released' ? ButtonInput : Repeating,
  Waited,
  Sent<Type, Waited>
>;

function inputWait<Type extends string>(id: string, kind: InputKind, type: Type): InputWait<Type> {
  return createTask<ButtonInput, Waited, undefined, Sent<Type, Waited>>({
    id,
    input: taskInput(kind === 'release' ? { ifAlready: flag, repeat: flag } : { repeat: flag }),
    start: (task) => listenFor(task, kind, type, task.input.ifAlready),
    resume: (task) => listenFor(task, kind, type),
  }) as InputWait<Type>;
}

/**
 * Waits until the ability's input is released. With `repeat` it sends `input.released` each time instead of finishing.
 *
 * @example
 * invoke: { src: 'waitInputRelease', input: { ifAlready: true }, onDone: 'loosed' },
 */
export const waitInputRelease: InputWait<'input.released'> = /* @__PURE__ */ inputWait(
  'waitInputRelease',
  'release',
  'input.released',
);

/**
 * Waits for `asc.confirmInput()`. With `repeat` it sends `input.confirmed` each time instead of finishing.
 *
 * @example
 * invoke: { src: 'waitConfirm', onDone: 'detonating' },
 */
export const waitConfirm: InputWait<'input.confirmed'> = /* @__PURE__ */ inputWait(
  'waitConfirm',
  'confirm',
  'input.confirmed',
);

/**
 * Waits for `asc.cancelInput()`. With `repeat` it sends `input.cancelled` each time instead of finishing.
 *
 * @example
 * invoke: { src: 'waitCancel', onDone: { actions: 'cancel' } },
 */
export const waitCancel: InputWait<'input.cancelled'> = /* @__PURE__ */ inputWait(
  'waitCancel',
  'cancel',
  'input.cancelled',
);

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

/**
 * Sends `input.confirmed` or `input.cancelled` for the ASC-wide inputs. Without `repeat` it then finishes.
 *
 * @example
 * invoke: { src: 'waitConfirmCancel' },
 * on: { 'input.confirmed': 'casting', 'input.cancelled': { actions: 'cancel' } },
 */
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
