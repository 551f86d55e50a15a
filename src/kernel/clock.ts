import type { Cascade } from './cascade.js';
import { LAST_MOMENT, toMicros, whole, type Clock, type Timer } from './timer.js';

const before = (a: Timer, b: Timer): boolean => a.at < b.at || (a.at === b.at && a.order < b.order);

/** The world's time, and a binary heap of what is due. */
export class WorldClock implements Clock {
  now = 0;
  exact = 0;
  /** What rounding the running sum of the ticks to whole microseconds has left over. */
  carry = 0;
  /** How many timers have been scheduled. */
  orders = 0;
  readonly heap: Timer[] = [];

  replaysVersion1 = false;

  constructor(private readonly cascade: Cascade) {}

  span(ms: number): number {
    return this.replaysVersion1 ? toMicros(ms) : Math.max(-LAST_MOMENT, Math.min(ms * 1000, LAST_MOMENT));
  }

  after(ms: number): number {
    return this.exact + this.span(ms);
  }

  moveTo(now: number, exact: number): void {
    this.now = now;
    this.exact = this.replaysVersion1 ? now : exact;
  }

  schedule(timer: Timer, at: number, order: number = ++this.orders): void {
    timer.exact = this.replaysVersion1 ? at : Math.min(at, LAST_MOMENT);
    timer.at = Math.max(whole(timer.exact), this.now);
    timer.lineage = timer.at === this.now ? this.cascade.lineage : undefined;
    timer.order = order;
    this.place(timer, timer.slot < 0 ? this.heap.length : timer.slot);
  }

  cancel(timer: Timer | undefined): void {
    if (!timer || timer.slot < 0) return;
    const last = this.heap.pop()!;
    if (last !== timer) this.place(last, timer.slot);
    timer.slot = -1;
  }

  /** Returns the whole microsecond at which a tick of `ms` ends, and keeps the fraction in `carry` for the next tick. */
  endOfTick(ms: number): number {
    const exact = this.carry + ms * 1000;
    const step = this.replaysVersion1 ? Math.round(exact) : whole(exact);
    this.carry = exact - step;
    return this.now + step;
  }

  /** Takes out the next timer that is due by `end`. */
  takeDue(end: number): Timer | undefined {
    const timer = this.heap[0];
    if (!timer || timer.at > end) return undefined;
    this.cancel(timer);
    return timer;
  }

  private place(timer: Timer, slot: number): void {
    const { heap } = this;
    for (let parent; slot > 0 && before(timer, (parent = heap[(slot - 1) >> 1]!)); slot = (slot - 1) >> 1)
      (heap[slot] = parent).slot = slot;
    for (let child; (child = 2 * slot + 1) < heap.length; slot = child) {
      if (child + 1 < heap.length && before(heap[child + 1]!, heap[child]!)) child++;
      if (!before(heap[child]!, timer)) break;
      (heap[slot] = heap[child]!).slot = slot;
    }
    (heap[slot] = timer).slot = slot;
  }
}
