// In a large world the search of every order never ends, so it cannot show that a chart has no way out.
// This keeps, over all phases, which states of a chart have been seen to lead to an end.
import { grantKey, whereIs } from '../charts.js';
import type { Move } from '../moves.js';
import type { Runner } from '../stuck.js';
import type { Trial } from '../trial.js';
import { isPlain } from './prospects.js';

/** One state of one grant's chart. */
export interface ChartState {
  readonly runner: Runner;
  /** The shortest known way there. */
  path: readonly Move[];
  /** Whether what it does next cannot depend on something that builds up over more steps than a search makes. */
  plain: boolean;
  /** The states that it has led to. */
  readonly next: Set<ChartState>;
  ends: boolean;
}

/** A state, and all that have been seen to follow it. */
export function closureOf(start: ChartState): ChartState[] {
  const found = new Set([start]);
  for (const state of found) for (const next of state.next) found.add(next);
  return [...found];
}

export class Exits {
  private readonly states = new Map<string, ChartState>();

  /** The states that have never been seen to lead to an end, nearest first. */
  get suspects(): ChartState[] {
    return [...this.states.values()]
      .filter((state) => state.runner.hasFinalState && !closureOf(state).some(({ ends }) => ends))
      .sort((a, b) => a.path.length - b.path.length);
  }

  /** Takes note of a trial's last step. */
  note(trial: Trial, runners: readonly Runner[]): void {
    for (const runner of runners) {
      const key = runner.grant + runner.state;
      const known = this.states.get(key);
      if (known) {
        if (trial.path.length < known.path.length) known.path = [...trial.path];
        continue;
      }
      const activation = trial.activations.find((each) => grantKey(each.spec) + whereIs(each) === key)!;
      this.states.set(key, {
        runner,
        path: [...trial.path],
        plain: isPlain(activation),
        next: new Set(),
        ends: false,
      });
    }
    for (const { grant, state } of trial.before) {
      const from = this.states.get(grant + state);
      if (!from) continue;
      from.ends ||= trial.ended.has(grant);
      for (const runner of runners) if (runner.grant === grant) from.next.add(this.states.get(grant + runner.state)!);
    }
  }
}
