// Ticks other than the one to the next timer.
import { toMillis } from '../../kernel/timer.js';
import type { WorldState } from '../../world/world-state.js';
import type { Move } from '../moves.js';

/** The longest wait while no timer is set, in milliseconds. A held button or a chart that reads the clock can tell. */
const IDLE = 10_000;
/** A timer further off than this, in milliseconds, stands for "never". */
const HORIZON = 120_000;
/** So does one that is further off than this many ticks of endless periodic effects, each of which takes time to run. */
const MOST_PERIODS = 1000;

export interface Wait extends Move {
  readonly ms: number;
}

export const wait = (ms: number): Wait => ({ type: `world.tick(${ms});`, ms, run: (world) => world.tick(ms) });

/** How long a move lets time pass, if it is a tick. */
export function lengthOf({ type }: Move): number | undefined {
  return type.startsWith('world.tick(') ? parseFloat(type.slice('world.tick('.length)) : undefined;
}

export const durationOf = (path: readonly Move[]): number => path.reduce((sum, move) => sum + (lengthOf(move) ?? 0), 0);

export const tickAmong = (moves: readonly Move[]): Move | undefined =>
  moves.find((move) => lengthOf(move) !== undefined);

/** Waits that end before the next timer: at these shares of the way to it, but no later than a millisecond before. */
export function waitsBetween(moves: readonly Move[], shares: readonly number[]): Wait[] {
  const tick = tickAmong(moves);
  // Short holds are the usual ones, so half of the shares fall in the first eighth.
  if (!tick) return shares.map((share) => wait(Math.max(1, Math.round(IDLE * share ** 3))));
  const next = lengthOf(tick)!;
  const lengths = shares.map((share) => Math.min(Math.max(1, Math.round(next * share)), Math.ceil(next) - 1));
  return [...new Set(lengths)].filter((ms) => ms > 0).map(wait);
}

/** Waits that pass over the next timer and end at a later one, soonest first. */
export function waitsBeyond({ clock, ascs }: WorldState, moves: readonly Move[]): Wait[] {
  const tick = tickAmong(moves);
  const next = tick ? lengthOf(tick)! : Infinity;
  let periodsPerMs = 0;
  for (const { effects } of ascs.values())
    for (const { period, expiry } of effects.values()) if (period > 0 && !expiry) periodsPerMs += 1 / period;
  const horizon = Math.min(HORIZON, MOST_PERIODS / periodsPerMs);
  const lengths = clock.heap.map(({ at }) => toMillis(at - clock.now)).filter((ms) => ms > next && ms <= horizon);
  return [...new Set(lengths)].sort((a, b) => a - b).map(wait);
}
