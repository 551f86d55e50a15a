import type { ActorLogic, EventObject, Snapshot } from 'xstate';
import type { Ability } from './ability-types.js';
import type { AscEvent, AscEventOf } from './asc-events.js';
import type { Asc } from './asc-types.js';
import type { World } from './world-types.js';

/** What every task's input may have. */
export interface Named {
  /** The instance name, which its events carry. Default: its actor's id. */
  readonly name?: string;
}

type WithoutName<Event> = Event extends unknown ? Omit<Event, 'name'> : never;

/** One running task, as its own hooks see it. Once it has ended, its commands do nothing. Times are milliseconds. */
export interface Task<Input = object, Output = void, State = undefined, Event extends EventObject = never> {
  readonly input: Input;
  readonly name: string;
  readonly ability: Ability;
  readonly asc: Asc;
  readonly world: World;
  /** The task's own memory, undefined until it is set. It must be JSON to be saved. */
  state: State;
  /** The time since it started. */
  readonly elapsed: number;
  /** Ends it, and fires `onDone` with the output. */
  finish(output: Output): void;
  /** Ends it without a result. */
  end(): void;
  /** Sends an event to the chart, with the task's `name` added. */
  send(event: WithoutName<Event>): void;
  /** Calls the `timer` hook after a time. A timer of the same name is replaced. */
  setTimer(ms: number, name?: string): void;
  clearTimer(name?: string): void;
  /** Listens until the task ends. If that ASC is destroyed, the task ends. */
  on<Type extends AscEvent['type']>(asc: Asc, type: Type, listener: (event: AscEventOf<Type>) => void): void;
  /**
   * Listens to the ability's own input, or to the ASC-wide confirm or cancel. On a server, it is the controlling
   * client's that is heard. With `ifAlready`, a press or a release that is already so is heard at once.
   */
  onInput(
    kind: 'press' | 'release' | 'confirm' | 'cancel',
    listener: () => void,
    options?: { readonly ifAlready?: boolean },
  ): void;
}

/** The argument of `defineTask`. A throw from any hook cancels the ability. */
export interface TaskConfig<Input = object, Output = void, State = undefined, Event extends EventObject = never> {
  readonly id: string;
  /** Runs after the step that enters the task's state. */
  start(task: Task<Input, Output, State, Event>): void;
  /** Runs instead of `start` in a restored world, to listen again. State and timers are already back. */
  resume?(task: Task<Input, Output, State, Event>): void;
  /** Runs exactly once, however the task ends. Its timers and listeners are released without it. */
  stop?(task: Task<Input, Output, State, Event>): void;
  /** A timer from `setTimer` is due. */
  timer?(task: Task<Input, Output, State, Event>, name: string): void;
  /** Runs at the end of every tick. Only a task that follows movement needs it. */
  tick?(task: Task<Input, Output, State, Event>, ms: number): void;
  /** `confirmTaskByInstanceName` has named it. */
  confirm?(task: Task<Input, Output, State, Event>): void;
  /** `cancelTaskByInstanceName` has named it. The task ends afterwards. */
  cancel?(task: Task<Input, Output, State, Event>): void;
}

/** The snapshot of a task's actor. */
export type TaskSnapshot<Output> = Snapshot<Output> & { readonly value: string };

/** Actor logic for `invoke` or `spawnChild`, inside an ability. */
export type TaskLogic<Input, Output = void, Event extends EventObject = never> = ActorLogic<
  TaskSnapshot<Output>,
  EventObject,
  (Input & Named) | (object extends Input ? undefined : never)
> & {
  /** Never set: it tells `setupAbility` which events the task sends. */
  readonly sends?: Event;
};
