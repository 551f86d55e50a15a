import type { AnyActorRef, AnyEventObject } from 'xstate';
import type { Ability } from '../api/ability-types.js';
import type { AscEvent, AscEventOf } from '../api/asc-events.js';
import type { Asc } from '../api/asc-types.js';
import type { Task, TaskConfig } from '../api/task-types.js';
import type { World } from '../api/world-types.js';
import { abort, takeTurn } from '../asc/activation/end.js';
import type { Activation, InputKind, RunningTask } from '../asc/state/activation.js';
import type { AscState } from '../asc/state/asc-state.js';
import type { Hold } from '../asc/state/holds.js';
import type { Subscription } from '../kernel/emitter.js';
import { appended, nothing, remove } from '../kernel/lists.js';
import { Timer, toMillis, whole } from '../kernel/timer.js';
import { driverOf, parentOf, publish, sendFrom, setSnapshot, stopActor } from '../machines/xstate/internals.js';
import { nonNegative, oneOf, text, type Check } from '../validation/checks.js';
import type { Json } from '../validation/json.js';
import { noteSender } from './child-chart.js';

/** What the library's own tasks can do beyond `TaskConfig`. */
export interface TaskRules<Input = never, Output = never, State = never, Event extends AnyEventObject = never> {
  readonly id: string;
  /** Checks the input, and returns the copy that the task keeps. */
  readonly input?: Check;
  start(task: TaskRun<Input, Output, State, Event>): void;
  resume?(task: TaskRun<Input, Output, State, Event>): void;
  /** Runs on both sides when a client that joins has been given a copy of the running task. */
  rejoin?(task: TaskRun<Input, Output, State, Event>): void;
  stop?(task: TaskRun<Input, Output, State, Event>): void;
  timer?(task: TaskRun<Input, Output, State, Event>, name: string): void;
  tick?(task: TaskRun<Input, Output, State, Event>, ms: number): void;
  levelChanged?(task: TaskRun<Input, Output, State, Event>, before: number): void;
  confirm?(task: TaskRun<Input, Output, State, Event>, endTask: boolean): void;
  cancel?(task: TaskRun<Input, Output, State, Event>): void;
  /** False passes over this side's input, and leaves a client's queued until it is true, since that client has acted on it. */
  acceptsInput?(task: TaskRun<Input, Output, State, Event>): boolean;
  /** Data from its twin on the other side of the network. False leaves it queued. */
  receive?(task: TaskRun<Input, Output, State, Event>, data: Json): boolean;
  preview?(task: TaskRun<Input, Output, State, Event>): ReturnType<RunningTask['preview']>;
  /** Whether its actor is a chart, which decides for itself when a confirm or a cancel ends it. */
  readonly chart?: boolean;
}

export type AnyTaskRules = TaskRules<unknown, unknown, unknown, AnyEventObject> & Pick<TaskConfig, 'id'>;

export interface TaskTimer {
  readonly task: { fire(name: string): void };
  readonly name: string;
}

const inputKind = oneOf<InputKind>('press', 'release', 'confirm', 'cancel');
const fireTimer = ({ task, name }: TaskTimer): void => task.fire(name);
const finishEvent = { type: 'finish' };

function runHook({ live, activation }: Pick<TaskRun, 'live' | 'activation'>, hook: () => void): void {
  try {
    if (live) hook();
  } catch (error) {
    abort(activation, error);
  }
}

/** The id of a built-in task, and '' for anything else, since a game's task may have any id. Only built-in ones check their input. */
export const builtInId = (task: { readonly rules: Pick<AnyTaskRules, 'id' | 'input'> } | undefined): string =>
  task?.rules.input ? task.rules.id : '';

/** One running task: the record of its timers and listeners, from which it is cleaned up and saved. */
export class TaskRun<Input = unknown, Output = unknown, State = unknown, Event extends AnyEventObject = AnyEventObject>
  implements RunningTask, Task<Input, Output, State, Event>
{
  name: string;
  state = undefined as State;
  /** An exact moment, in microseconds. */
  startedAt: number;
  /** Its place among all of the world's tasks, by age. */
  serial: number;
  ended = false;
  timers: Timer<TaskTimer>[] | undefined = undefined;
  subscriptions: Subscription[] | undefined = undefined;
  inputs: Partial<Record<InputKind, () => void>> | undefined = undefined;
  /** What it holds, by target. Its `stop` releases them. */
  holds: Map<AscState, Hold> | undefined = undefined;
  /** While `start` or `resume` runs, the actor is still starting and `stop` has to wait. */
  private starting = false;

  constructor(
    readonly activation: Activation,
    readonly actor: AnyActorRef,
    readonly rules: TaskRules<Input, Output, State, Event>,
    public input: Input,
  ) {
    this.name = (input as { name?: string } | undefined)?.name ?? actor.id;
    this.startedAt = activation.world.clock.exact;
    this.serial = activation.world.nextId();
  }

  get label(): string {
    return `${this.activation.label}, task "${this.rules.id}"`;
  }

  get path(): string {
    let path = this.actor.id;
    for (let chart = parentOf(this.actor)!; !driverOf(chart); chart = parentOf(chart)!) path = `${chart.id}/${path}`;
    return path;
  }

  get ability(): Ability {
    return this.activation.api;
  }

  get asc(): Asc {
    return this.activation.asc.api;
  }

  get world(): World {
    return this.activation.world.api;
  }

  get elapsed(): number {
    return toMillis(this.activation.world.clock.now - whole(this.startedAt));
  }

  /** Whether its hooks may run and its events may leave. */
  get live(): boolean {
    return !this.ended && this.activation.acts;
  }

  /** Joins its activation, and runs `start` or `resume`. */
  begin(hook: 'start' | 'resume'): void {
    const { activation, rules } = this;
    activation.tasks = appended<RunningTask>(activation.tasks, this);
    if (rules.tick) activation.world.tickingTasks.add(this);
    this.starting = true;
    this.run(() => rules[hook]?.(this));
    this.starting = false;
    if (this.ended) this.runStop();
  }

  /** Runs a hook as one call. A throw cancels the ability. */
  run(hook: () => void): void {
    this.activation.world.call(runHook, this, hook);
  }

  finish(output: Output): void {
    this.run(() => {
      const { starting, activation, actor } = this;
      if (starting && parentOf(actor) === activation.instance?.actor)
        activation.finishedEarly = { source: actor, key: activation.world.key };
      const snapshot = { status: 'done', value: 'finished', output, error: undefined } as const;
      this.cleanUp();
      // An actor that is starting publishes its own snapshot afterwards.
      if (starting) setSnapshot(this.actor, snapshot);
      else publish(this.actor, snapshot, finishEvent);
    });
  }

  end(): void {
    if (this.ended) return;
    const { activation, actor } = this;
    const { world } = activation;
    world.call(() => {
      this.cleanUp();
      if (actor.getSnapshot().status !== 'active') return;
      stopActor(actor);
      if (activation.children.includes(actor)) activation.instance!.post(undefined, actor);
    });
  }

  send(event: object): void {
    this.run(() => {
      const named = { ...(event as AnyEventObject), name: this.name };
      if (typeof named.type !== 'string') text(named.type, this.label, "an event's type");
      noteSender(this.actor, named);
      sendFrom(this.actor, parentOf(this.actor)!, named);
    });
  }

  setTimer(ms: number, name = ''): void {
    const valid =
      ms >= 0 && ms < Infinity && typeof ms === 'number' ? ms : nonNegative(ms, this.label, "a timer's time");
    this.setDeadline(name, this.activation.world.clock.after(valid));
  }

  /** Sets the unnamed timer for a time after the task's start. */
  setTimerFromStart(ms: number): void {
    this.setDeadline('', this.startedAt + this.activation.world.clock.span(ms));
  }

  /** `at` is in microseconds. Only a restore passes `order`. */
  setDeadline(name: string, at: number, order?: number): void {
    if (this.ended) return;
    let timer = this.timers?.find(({ owner }) => owner.name === name);
    if (!timer)
      this.timers = appended(this.timers ?? nothing, (timer = new Timer<TaskTimer>({ task: this, name }, fireTimer)));
    this.activation.world.clock.schedule(timer, at, order);
  }

  clearTimer(name = ''): void {
    const timer = this.timers?.find(({ owner }) => owner.name === name);
    this.activation.world.clock.cancel(timer);
    if (timer) remove(this.timers!, timer);
  }

  fire(name: string): void {
    const { activation } = this;
    this.clearTimer(name);
    const { cascade } = activation.world;
    if (takeTurn(activation, cascade.lineage))
      cascade.under(activation.lineage, () => this.run(() => this.rules.timer?.(this, name)));
  }

  on<Type extends AscEvent['type']>(asc: Asc, type: Type, listener: (event: AscEventOf<Type>) => void): void {
    const watched = this.activation.world.stateOf(asc, this.label, 'what it listens to');
    if (watched.destroyed) this.end();
    if (this.ended) return;
    (this.subscriptions ??= []).push(asc.on(type, (event) => this.run(() => listener(event))));
    if (watched !== this.activation.asc) this.subscriptions.push(watched.events.on('asc.destroyed', () => this.end()));
  }

  onInput(kind: InputKind, listener: () => void, { ifAlready = false } = {}): void {
    (this.inputs ??= {})[inputKind(kind, this.label, 'the input')] = listener;
    if (ifAlready && kind === (this.activation.spec.inputPressed ? 'press' : 'release')) this.hear(kind);
  }

  listensTo(kind: InputKind): boolean {
    return this.inputs?.[kind] !== undefined && this.activation.twin.takesInput;
  }

  accepts(kind: InputKind): boolean {
    return this.live && this.listensTo(kind) && this.rules.acceptsInput?.(this) !== false;
  }

  hear(kind: InputKind): void {
    if (!this.accepts(kind)) return;
    const listen = (): void => this.run(this.inputs![kind]!);
    if (!this.rules.chart) this.activation.twin.signal(this.path, kind, listen);
    else listen();
  }

  receive(data: Json): boolean {
    const listener =
      typeof data === 'string' &&
      !this.rules.chart &&
      this.inputs &&
      Object.hasOwn(this.inputs, data) &&
      this.inputs[data as InputKind];
    if (listener && this.rules.acceptsInput?.(this) === false) return false;
    let taken = false;
    this.run(() => {
      taken = true;
      if (listener) listener();
      else taken = this.rules.receive?.(this, data) ?? false;
    });
    return taken;
  }

  confirm(endTask: boolean): void {
    this.run(() => this.rules.confirm?.(this, endTask));
    if (endTask && !this.rules.chart) this.end();
  }

  cancel(): void {
    this.run(() => this.rules.cancel?.(this));
    if (!this.rules.chart) this.end();
  }

  tick(ms: number): void {
    this.run(() => this.rules.tick!(this, ms));
  }

  rejoin(): void {
    this.run(() => this.rules.rejoin?.(this));
  }

  levelChanged(before: number): void {
    if (this.rules.levelChanged) this.run(() => this.rules.levelChanged!(this, before));
  }

  preview(): ReturnType<RunningTask['preview']> {
    let preview;
    this.run(() => (preview = this.rules.preview?.(this)));
    return preview;
  }

  private cleanUp(): void {
    const { activation } = this;
    const { world } = activation.asc;
    this.ended = true;
    remove<RunningTask>(activation.tasks, this);
    if (this.rules.tick) world.tickingTasks.delete(this);
    if (this.timers) for (const timer of this.timers) world.clock.cancel(timer);
    if (this.subscriptions) for (const subscription of this.subscriptions) subscription.unsubscribe();
    world.touch(activation.asc);
    if (!this.starting) this.runStop();
  }

  private runStop(): void {
    try {
      this.rules.stop?.(this);
    } catch (error) {
      abort(this.activation, error);
    }
  }
}
