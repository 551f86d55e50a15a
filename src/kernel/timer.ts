/** A deadline on the world's clock. It is a record: what happens is decided by its owner, which a save can describe. */
export class Timer<Owner = unknown> {
  /** The deadline, in whole microseconds. */
  at = 0;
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
  /** Schedules or moves a timer. Only a restore passes `order`. */
  schedule(timer: Timer, at: number, order?: number): void;
  cancel(timer: Timer | undefined): void;
}

export const toMicros = (ms: number): number => Math.round(ms * 1000);
export const toMillis = (micros: number): number => micros / 1000;
