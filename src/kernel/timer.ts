import type { Lineage } from './cascade.js';

/** A deadline on the world's clock. It is a record: what happens is decided by its owner, which a save can describe. */
export class Timer<Owner = unknown> {
  /** The deadline, in whole microseconds. */
  at = 0;
  /** The deadline before it was rounded. What the timer sets off counts from here, so that roundings never add up. */
  exact = 0;
  /** For a timer of no length, the causes that led to it. */
  lineage: Lineage | undefined = undefined;
  /** Breaks ties between equal deadlines: lower fires first. */
  order = 0;
  /** Its place in the clock's heap, or -1 when it is not scheduled. */
  slot = -1;

  constructor(
    readonly owner: Owner,
    readonly fire: (owner: never) => void,
  ) {}

  get scheduled(): boolean {
    return this.slot >= 0;
  }
}

export interface Clock {
  /** In whole microseconds. */
  readonly now: number;
  /** The same moment before it was rounded. Deadlines count from this, so that times that are equal on paper are equal. */
  readonly exact: number;
  /**
   * Set while a version 1 recording plays. Its world rounded each length of time by itself and had no limit, read a
   * recurring time only once, and did not count an effect's holders.
   */
  readonly replaysVersion1: boolean;
  /** Milliseconds as a length of time on this clock. It saturates at the clock's limit. */
  span(ms: number): number;
  /** The exact moment that lies `ms` ahead. */
  after(ms: number): number;
  /** Schedules or moves a timer. `at` is an exact moment. Only a restore passes `order`. */
  schedule(timer: Timer, at: number, order?: number): void;
  cancel(timer: Timer | undefined): void;
}

/** The clock never reaches this moment, about 285 years in, and no deadline lies beyond it. Microseconds are still safe integers there. */
export const LAST_MOMENT_MS = 9e12;
export const LAST_MOMENT = LAST_MOMENT_MS * 1000;

/** Rounds an exact time to whole microseconds. A half goes up, also when a sum of fractions has left it a hair short. */
export const whole = (micros: number): number => Math.round(micros + 2 ** -10);
export const toMicros = (ms: number): number => Math.round(ms * 1000);
export const toMillis = (micros: number): number => micros / 1000;
