import { requestEnd } from '../../asc/activation/end.js';
import type { Activation, RunningTask } from '../../asc/state/activation.js';
import { Timer, toMicros } from '../../kernel/timer.js';

/** What a client owes one task. */
interface Owed {
  /** A deadline for each message, oldest first. */
  readonly next: Timer[];
  /** How many messages came before they were due. A client runs ahead of its server. */
  early: number;
  /** The deadline for the task's end. */
  last?: Timer;
}

/** Cancels an activation whose client sits on something that an honest one sends at once. */
export class ReplyDeadlines {
  private readonly owed = new Map<RunningTask, Owed>();

  /** `timeout` is in milliseconds. */
  constructor(
    private readonly activation: Activation,
    private readonly timeout: number,
  ) {}

  expect(task: RunningTask, which: 'next' | 'last'): void {
    const owed = this.owedTo(task);
    if (which === 'last') owed.last ??= this.startDeadline(task);
    else if (owed.early > 0) owed.early--;
    else owed.next.push(this.startDeadline(task));
  }

  replied(task: RunningTask): void {
    const owed = this.owedTo(task);
    if (owed.next.length === 0) owed.early++;
    else this.activation.world.clock.cancel(owed.next.shift());
  }

  clear(): void {
    for (const task of this.owed.keys()) this.forget(task);
  }

  private startDeadline(task: RunningTask): Timer {
    const { activation } = this;
    const { clock } = activation.world;
    const deadline = new Timer(this, () => {
      if (activation.tasks.includes(task)) requestEnd(activation, 'replyTimeout');
    });
    clock.schedule(deadline, clock.now + toMicros(this.timeout));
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
    for (const deadline of [...next, last]) this.activation.world.clock.cancel(deadline);
    this.owed.delete(task);
  }
}
