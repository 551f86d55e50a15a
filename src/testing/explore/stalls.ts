// A state that waits for something under way, such as a projectile, usually ends. So the name of the state says
// nothing about the cast in which that thing has gone astray. Such a cast is judged by its own path.
import { grantKey } from '../charts.js';
import { moverOf, type Move } from '../moves.js';
import type { Runner } from '../stuck.js';
import type { Trial } from '../trial.js';
import { isLucky } from './luck.js';
import { onlyWaits } from './prospects.js';
import { lengthOf } from './waits.js';

/** A cast that time has passed over, in a state that time alone has been seen to end. */
export interface Stall {
  readonly runner: Runner;
  readonly path: readonly Move[];
}

/** How many paths are kept for each state. */
const MOST_PATHS = 6;

export class Stalls {
  /** The states, each with its grant, that time has ended in a cast with no other mover. */
  private readonly passing = new Set<string>();
  /** For each state, the paths that ended in the longest waits there, by the length of the wait. */
  private readonly stays = new Map<string, Map<number, Stall>>();
  /** The cast that is being judged, and the trials in which it has been cancelled. */
  private watched: { readonly grant: string; readonly lost: WeakSet<Trial>; moved: boolean } | undefined;

  /** For each state, the paths on which a cast may have stalled there, the likeliest first. */
  get suspects(): Stall[][] {
    return [...this.stays]
      .filter(([key]) => this.passing.has(key))
      .map(([, stays]) => [...stays].sort(([a], [b]) => b - a).map(([, stall]) => stall));
  }

  /** From now on every trial begins with this stall. The result says whether the cast has gone on in any of them. */
  watch({ runner: { grant } }: Stall): () => boolean {
    const watched = (this.watched = { grant, lost: new WeakSet<Trial>(), moved: false });
    return () => watched.moved;
  }

  /** Takes note of a trial's last step. */
  note(trial: Trial, runners: readonly Runner[]): void {
    const { watched } = this;
    const last = trial.path.at(-1);
    if (watched) {
      const { grant, lost } = watched;
      if (lost.has(trial)) return;
      const outcome = trial.before.find((each) => each.grant === grant)?.activation.outcome;
      // Letting go of its own button is a way on. A stun or a death is a cancel from outside.
      const hasEnded = outcome && (!outcome.cancelled || (last?.grant === grant && !!last.ends));
      watched.moved ||= trial.stepped.has(grant) || !!hasEnded;
      if (outcome) lost.add(trial);
      return;
    }
    const ms = last && lengthOf(isLucky(last) ? last.plain : last);
    if (ms === undefined && trial.world.clock.heap.length > 0) return;
    for (const { grant, state } of ms === undefined ? [] : trial.before)
      if (trial.stepped.has(grant) && trial.path.every((move) => (moverOf(move) ?? grant) === grant))
        this.passing.add(grant + state);
    for (const runner of runners) {
      const { grant, state, hasFinalState } = runner;
      const cast = trial.activations.find((each) => onlyWaits(each) && grantKey(each.spec) === grant);
      if (cast && hasFinalState) this.keep(grant + state, trial, runner, trial.stepped.has(grant) ? 0 : (ms ?? 0));
    }
  }

  private keep(key: string, { world, path }: Trial, runner: Runner, ms: number): void {
    if ([...world.features.values()].some((feature) => feature.nextMoment() < Infinity)) return;
    const stays = this.stays.get(key) ?? new Map<number, Stall>();
    this.stays.set(key, stays);
    // With no timer in the world, it is as if the wait had had no end.
    const length = world.clock.heap.length === 0 ? Number.MAX_VALUE : ms;
    if (path.length < (stays.get(length)?.path.length ?? Infinity)) stays.set(length, { runner, path: [...path] });
    if (stays.size > MOST_PATHS) stays.delete(Math.min(...stays.keys()));
  }
}
