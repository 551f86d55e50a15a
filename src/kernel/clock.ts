import type { Clock, Timer } from './timer.js';

const before = (a: Timer, b: Timer): boolean => a.at < b.at || (a.at === b.at && a.order < b.order);

/** The world's time, and a binary heap of what is due. */
export class WorldClock implements Clock {
  now = 0;
  /** What rounding the running sum to whole microseconds has left over. */
  carry = 0;
  /** How many timers have been scheduled. */
  orders = 0;
  readonly heap: Timer[] = [];

  schedule(timer: Timer, at: number, order: number = ++this.orders): void {
    timer.at = at;
    timer.order = order;
    this.place(timer, timer.slot < 0 ? this.heap.length : timer.slot);
  }

  cancel(timer: Timer | undefined): void {
    if (!timer || timer.slot < 0) return;
    const last = this.heap.pop()!;
    if (last !== timer) this.place(last, timer.slot);
    timer.slot = -1;
  }

  /** The time that a step of `ms` leads to. */
  after(ms: number): number {
    const exact = this.carry + ms * 1000;
    const whole = Math.round(exact);
    this.carry = exact - whole;
    return this.now + whole;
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
