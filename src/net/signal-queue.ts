import type { Activation } from '../asc/state/activation.js';
import { hash } from '../kernel/hash.js';
import type { Json } from '../validation/json.js';
import { perform } from '../world/serving/server-actions.js';

const ADDRESS_LENGTH = 6;

/** The address of the signal that opens a window for an end. `addressOf` gives it to no task. */
export const AT_END = '(ended)';

/** A task's id as it travels. XState's ids spell out the path of their state, so a long one is hashed. */
export function addressOf(task: string): string {
  return task.length <= ADDRESS_LENGTH ? task : (hash(task) % 36 ** ADDRESS_LENGTH).toString(36);
}

export interface Signal {
  /** The address of the task that it is for. */
  readonly task: string;
  readonly data: Json;
  /** The prediction key that it is handled under, as this world knows it. */
  readonly key: number;
  /** Runs just before it is offered to its task. */
  readonly prepare?: () => void;
  /** Runs when a task has taken it, or when it is dropped. */
  readonly done?: (taken: boolean) => void;
}

/** A world's queues that have something left. */
export class Backlog {
  readonly waiting = new Set<SignalQueue>();
  /** Those that stopped for a chart's unread mail. */
  readonly interrupted = new Set<SignalQueue>();

  /** Runs after every call, so it leaves out the queues that only wait for a task. */
  resume(): void {
    for (const queue of [...this.interrupted]) queue.deliver();
  }

  /** Runs once a tick, for a task that has begun to listen between the steps of its chart. */
  retry(): void {
    for (const queue of [...this.waiting]) queue.deliver();
  }
}

/** What the other side has sent to an activation's tasks, until they exist to take it. */
export class SignalQueue {
  private readonly waiting: Signal[] = [];
  private delivering = false;
  /** The signal that a task is handling, which may end the activation. */
  private offered: Signal | undefined = undefined;

  constructor(
    private readonly activation: Activation,
    private readonly backlog: Backlog,
  ) {}

  get size(): number {
    return this.waiting.length;
  }

  add(signal: Signal): void {
    this.waiting.push(signal);
    this.backlog.waiting.add(this);
    this.deliver();
  }

  /** Takes back a signal that no task has taken. Returns whether it was still waiting. */
  withdraw(signal: Signal): boolean {
    const at = this.waiting.indexOf(signal);
    if (at >= 0) this.waiting.splice(at, 1);
    return at >= 0;
  }

  /** One at a time, and only when the chart has read its mail, so that each finds the task that the sender's did. */
  deliver(): void {
    const { activation, waiting } = this;
    if (this.delivering || waiting.length === 0) return;
    const { world } = activation;
    this.delivering = true;
    for (let at = 0; at < waiting.length && activation.state.active && !activation.mailbox?.length; at++) {
      const signal = waiting[at]!;
      const task = activation.tasks.find(({ path }) => addressOf(path) === signal.task);
      if (!task) continue;
      signal.prepare?.();
      this.offered = signal;
      const taken = world.inFrame(signal.key, world.running, () => perform(world, 'signal', task, signal.data));
      this.offered = undefined;
      if (!taken) continue;
      if (waiting[at] === signal) waiting.splice(at, 1)[0]!.done?.(true);
      at = -1;
    }

    this.delivering = false;
    if (waiting.length === 0) return this.drop();
    this.backlog.interrupted[activation.mailbox?.length ? 'add' : 'delete'](this);
  }

  drop(): void {
    this.backlog.waiting.delete(this);
    this.backlog.interrupted.delete(this);
    for (const signal of this.waiting.splice(0)) signal.done?.(signal === this.offered);
  }
}
