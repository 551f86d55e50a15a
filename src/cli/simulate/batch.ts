// Plays a stretch of runs in every version, in whichever thread this is.
import { playRun, RunError } from '../../testing/simulate/play-run.js';
import type { RunRecord } from '../../testing/simulate/simulate-types.js';
import { planOfVersion, type Source, type Version } from './version.js';

/** All that a worker needs to play any run, as plain data. */
export interface Job {
  /** The version in question, then the one of `--against` if there is one. */
  readonly sources: readonly Source[];
  /** The module of `--known`. */
  readonly known: string | undefined;
  readonly seed: number;
  readonly only: number | undefined;
}

/** The indexes of runs, up to but not including `to`. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

export interface Batch {
  /** For each run, its record in each version. */
  readonly runs: readonly (readonly RunRecord[])[];
  /** What the worlds warned of, each text once. */
  readonly warnings: readonly string[];
  /** The run at which it stopped. */
  readonly failure?: { readonly seed: number; readonly version: number; readonly summary: string };
}

export type Player = (stretch: Stretch) => Batch;

export function createPlayer(versions: readonly Version[], { seed, only }: Job): Player {
  const warnings = new Set<string>();
  const plans = versions.map((version) => ({
    ...planOfVersion(version, (text) => void warnings.add(text)),
    seed,
    only,
  }));
  return ({ from, to }) => {
    warnings.clear();
    const runs: RunRecord[][] = [];
    for (let index = from; index < to; index++) {
      const records: RunRecord[] = [];
      try {
        for (const plan of plans) records.push(playRun(plan, index));
      } catch (error) {
        if (!(error instanceof RunError)) throw error;
        const failure = { seed: error.seed, version: records.length, summary: error.summary };
        return { runs, warnings: [...warnings], failure };
      }
      runs.push(records);
    }
    return { runs, warnings: [...warnings] };
  };
}
