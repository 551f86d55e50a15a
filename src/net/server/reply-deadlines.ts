import type { Activation, RunningTask } from '../../asc/state/activation.js';
import type { Reply } from '../../asc/state/side.js';
import { toMicros } from '../../kernel/timer.js';
import { perform } from '../../world/serving/server-actions.js';
import { ServerTimer } from '../../world/serving/server-timer.js';

/** What a client owes one task. */
interface Owed {
  /** A deadline for each message, oldest first. */
  readonly next: ServerTimer[];
  /** How many messages came before they were due. A client runs ahead of its server. */
  early: number;
  /** The deadline for the task's end. */
  last?: ServerTimer;
  /** Whether that end is a cancel. */
  cancels?: boolean;
}

/** Cancels an activation whose client sits on something that an honest one sends at once. */
export class ReplyDeadlines {
  private readonly owed = new Map<RunningTask, Owed>();
  /** While the client is away, the microseconds that each deadline has left. */
  private paused: Map<ServerTimer, number> | undefined = undefined;

  /** `timeout` is in milliseconds. */
  constructor(
    private readonly activation: Activation,
    private readonly timeout: number,
  ) {}

  expect(task: RunningTask, which: Reply): void {
    const owed = this.owedTo(task);
    if (!owed.last) owed.cancels = which === 'cancel';
    if (which !== 'next') owed.last ??= this.startDeadline(task);
    else if (owed.early > 0) owed.early--;
    else owed.next.push(this.startDeadline(task));
  }

  replied(task: RunningTask): void {
    const owed = this.owedTo(task);
    if (owed.next.length === 0) owed.early++;
    else owed.next.shift()!.stop();
  }

  /** What is still owed, in the order in which it is to be sent. */
  list(): [RunningTask, Reply][] {
    return this.activation.tasks.flatMap((task) => {
      const { next = [], last, cancels } = this.owed.get(task) ?? {};
      const replies: Reply[] = next.map(() => 'next');
      if (last) replies.push(cancels ? 'cancel' : 'last');
      return replies.map((reply): [RunningTask, Reply] => [task, reply]);
    });
  }

  pause(): void {
    const { clock } = this.activation.world;
    this.paused ??= new Map();
    for (const owed of this.owed.values()) {
      // The next copy starts from the server's state, and so is not ahead.
      owed.early = 0;
      for (const deadline of [...owed.next, owed.last]) {
        if (!deadline?.scheduled) continue;
        this.paused.set(deadline, deadline.at - clock.now);
        deadline.stop();
      }
    }
  }

  /** Each deadline goes on from where it was, so that a client gains no fresh wait by reconnecting. */
  resume(): void {
    const { clock } = this.activation.world;
    for (const [deadline, left] of this.paused ?? []) deadline.start(clock.now + left);
    this.paused = undefined;
  }

  clear(): void {
    for (const task of this.owed.keys()) this.forget(task);
  }

  private startDeadline(task: RunningTask): ServerTimer {
    const { activation } = this;
    const { world } = activation;
    const deadline = new ServerTimer(world, () => {
      if (activation.tasks.includes(task)) perform(world, 'end', activation, 'replyTimeout');
    });
    if (this.paused) this.paused.set(deadline, toMicros(this.timeout));
    else deadline.start(world.clock.now + toMicros(this.timeout));
    return deadline;
  }

  private owedTo(task: RunningTask): Owed {
    const { owed, activation } = this;
    for (const other of owed.keys()) if (!activation.tasks.includes(other)) this.forget(other);
    if (!owed.has(task)) owed.set(task, { next: [], early: 0 });
    return owed.get(task)!;
  }

  private forget(task: RunningTask): void {
    const { next, last } = this.owed.get(task)!;
    for (const deadline of last ? [...next, last] : next) {
      deadline.stop();
      this.paused?.delete(deadline);
    }
    this.owed.delete(task);
  }
}
