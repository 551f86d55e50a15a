// Sums up the runs of one version or two, as they come in order.
import type { MeasurePath, RunRecord, Simulation } from '../../testing/simulate/simulate-types.js';
import { Tally } from '../../testing/simulate/tally.js';
import { PairedDifferences, type Difference } from './paired-differences.js';

/** Where a number belongs in a `Simulation`. */
export type Path = MeasurePath | readonly ['wins', side: string] | readonly ['draws'] | readonly ['time'];

export interface Change extends Difference {
  readonly path: Path;
}

/** What `--json` prints. */
export interface Result extends Simulation {
  readonly seed: number;
  /** The version of `--against`. */
  readonly against?: Simulation;
  /** Every measure, from `against` to this version. */
  readonly changes?: readonly Change[];
}

function measuresOf({ winner, time, measures }: RunRecord): Map<string, number> {
  const all: { path: Path; value: number }[] = [
    { path: winner === undefined ? ['draws'] : ['wins', winner], value: 1 },
    { path: ['time'], value: time },
    ...measures,
  ];
  return new Map(all.map(({ path, value }) => [JSON.stringify(path), value]));
}

const kinds: readonly Path[0][] = ['wins', 'draws', 'time', 'attributes', 'abilities', 'effects'];
/** How many points the plot of win rates has at most. */
const POINTS = 100;

export class Results {
  /** The win rates of each version after so many runs, which show whether there were enough. */
  readonly history: { readonly runs: number; readonly wins: readonly Simulation['wins'][] }[] = [];
  private readonly tallies: readonly Tally[];
  private readonly differences = new PairedDifferences();
  private added = 0;

  constructor(
    versions: number,
    private readonly runs: number,
    private readonly seed: number,
  ) {
    this.tallies = Array.from({ length: versions }, () => new Tally());
  }

  /** Takes the records of one run, one for each version. */
  add(records: readonly RunRecord[]): void {
    const [after, before] = records;
    records.forEach((record, version) => this.tallies[version]!.add(record));
    if (before) this.differences.add(measuresOf(before), measuresOf(after!));
    if (++this.added % Math.ceil(this.runs / POINTS) === 0 || this.added === this.runs)
      this.history.push({ runs: this.added, wins: this.tallies.map((tally) => tally.result().wins) });
  }

  /** `repeat` gives the command that plays one run again, to take the place of the library's advice for code. */
  result(repeat: (seed: number) => string): Result {
    const [own, against] = this.tallies.map((tally) => tally.result(repeat));
    const result = { seed: this.seed, ...own! };
    if (!against) return result;
    const matters = (key: string): boolean =>
      (JSON.parse(key) as Path)[0] !== 'attributes' || this.tallies.some(({ shown }) => shown.has(key));
    const changes = [...this.differences.result(matters)]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, difference]) => ({ path: JSON.parse(key) as Path, ...difference }))
      .sort((a, b) => kinds.indexOf(a.path[0]) - kinds.indexOf(b.path[0]));
    return { ...result, against, changes };
  }
}
