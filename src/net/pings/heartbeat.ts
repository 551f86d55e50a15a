// The only use of real time in the protocol. A world's clock would not do, since it stands still in a paused game and
// leaps in a turn-based one.
import { rule, type Check } from '../../validation/checks.js';
import type { Closure } from '../connection.js';

declare function setInterval(run: () => void, ms: number): { unref?(): void };
declare function clearInterval(timer: unknown): void;
declare function setTimeout(run: () => void, ms: number): { unref?(): void };
declare function clearTimeout(timer: unknown): void;

const BEATS_PER_TIMEOUT = 4;

export const silent = (timeout: number): Closure => ({
  cause: 'lost',
  reason: `The link was silent for ${timeout} ms.`,
});

/** Checks a wait in real time. A longer one would overflow the platform's timers. */
export const realTimeout: Check<number> = rule(
  'from 100 to 2,147,483,647 ms',
  (ms: number) => Number.isFinite(ms) && ms >= 100 && ms < 2 ** 31,
);

/** Gives up on a hello after `timeout` milliseconds. Returns what stops the wait. */
export function awaitAnswer(timeout: number, giveUp: (closure: Closure) => void): () => void {
  const reason = `The server did not answer within ${timeout} ms.`;
  const timer = setTimeout(() => giveUp({ cause: 'lost', reason }), timeout);
  timer.unref?.();
  return () => clearTimeout(timer);
}

/** Finds a silent link. It counts beats and not time, so a side whose own timers were held up does not blame the other. */
export class Heartbeat {
  private missed = 0;
  private readonly timer: ReturnType<typeof setInterval>;

  /** `beat` is told whether the other side has now been silent for `timeout` milliseconds. */
  constructor(timeout: number, beat: (timedOut: boolean) => void) {
    this.timer = setInterval(() => beat(++this.missed > BEATS_PER_TIMEOUT), timeout / BEATS_PER_TIMEOUT);
    // In Node it must not keep the process alive.
    this.timer.unref?.();
  }

  heard(): void {
    this.missed = 0;
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
