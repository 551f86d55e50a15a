import { fail } from '../../validation/checks.js';
import { howToRepeatInCode } from './play-run.js';
import type { MeasurePath, RunRecord, Simulation } from './simulate-types.js';
import { Histogram, Mean, rateOf } from './statistics.js';

type Tree = Record<string, unknown>;

/** The field of this name, which is made if need be. Ids are the game's, so one may be "__proto__" or "constructor". */
function fieldOf(tree: Tree, key: string, value: object = {}): Tree {
  if (!Object.hasOwn(tree, key))
    Object.defineProperty(tree, key, { value, enumerable: true, writable: true, configurable: true });
  return tree[key] as Tree;
}

/** Sums up runs in constant memory. The result is exactly the same in whatever order they are added. */
export class Tally {
  private runs = 0;
  private draws = 0;
  private timeouts = 0;
  private firstTimeout: Pick<RunRecord, 'index' | 'seed' | 'time'> | undefined = undefined;
  private readonly wins = new Map<string, number>();
  private readonly ids = new Set<string>();
  /** The teams, and the ids of the fighters that have none. */
  private readonly teams = new Set<string>();
  /** For each `[asc, ability]` as JSON, the number of runs in which a priority list named it in vain. */
  private readonly neverGiven = new Map<string, number>();
  private readonly time = new Mean();
  private readonly lengths = new Histogram();
  /** By the path as JSON. */
  private readonly means = new Map<string, Mean>();
  /** The keys of `means` that go into the result. */
  readonly shown = new Set<string>();

  add({ index, seed, winner, timedOut, time, fighters, neverGiven, measures }: RunRecord): void {
    this.runs++;
    if (winner === undefined) this.draws++;
    else this.wins.set(winner, (this.wins.get(winner) ?? 0) + 1);
    if (timedOut) this.timeouts++;
    if (timedOut && index < (this.firstTimeout?.index ?? Infinity)) this.firstTimeout = { index, seed, time };
    for (const { id, team } of fighters) {
      this.ids.add(id);
      this.teams.add(team ?? id);
    }
    for (const key of new Set(neverGiven.map((pair) => JSON.stringify(pair))))
      this.neverGiven.set(key, (this.neverGiven.get(key) ?? 0) + 1);
    this.time.add(time);
    this.lengths.add(time);
    for (const { path, value, unchanged } of measures) {
      const key = JSON.stringify(path);
      let mean = this.means.get(key);
      if (!mean) this.means.set(key, (mean = new Mean()));
      mean.add(value);
      if (!unchanged) this.shown.add(key);
    }
  }

  /** The runs so far. More can be added afterwards. `howToRepeat` words the advice for playing one run again. */
  result(howToRepeat = howToRepeatInCode): Simulation {
    const { runs, lengths } = this;
    if (runs === 0) fail('simulate', 'there is no result before the first run.');
    return {
      runs,
      wins: Object.fromEntries(this.sides().map((side) => [side, rateOf(this.wins.get(side) ?? 0, runs)])),
      draws: rateOf(this.draws, runs),
      time: { ...this.time.estimate(runs), min: lengths.min, max: lengths.max, histogram: lengths.bins() },
      ...this.figures(),
      warnings: [...this.timeoutWarnings(howToRepeat), ...this.grantWarnings()],
    };
  }

  /** The winners and those who never won. The latter are named as the winners are: by id, or else by team. */
  private sides(): string[] {
    const winners = [...this.wins.keys()];
    const byId = winners.some((winner) => this.ids.has(winner) && !this.teams.has(winner));
    return [...new Set([...winners, ...(byId ? this.ids : this.teams)])].sort();
  }

  private figures(): Pick<Simulation, MeasurePath[0]> {
    const root: Tree = { abilities: {}, effects: {}, attributes: {} };
    for (const key of [...this.shown].sort()) {
      const [kind, asc, id, ...rest] = JSON.parse(key) as MeasurePath;
      const blank = kind === 'abilities' ? { changes: { self: {}, allies: {}, enemies: {} }, refused: {} } : {};
      const figures = fieldOf(fieldOf(fieldOf(root, kind), asc), id, blank);
      const holder = rest.slice(0, -1).reduce<Tree>((tree, name) => fieldOf(tree, name), figures);
      fieldOf(holder, rest.at(-1)!, this.means.get(key)!.estimate(this.runs));
    }
    return root as Pick<Simulation, MeasurePath[0]>;
  }

  /** An ability that is granted in only some fights is no mistake. */
  private grantWarnings(): string[] {
    const always = [...this.neverGiven.keys()].filter((key) => this.neverGiven.get(key) === this.runs);
    return always.sort().map((key) => {
      const [asc, ability] = JSON.parse(key) as RunRecord['neverGiven'][number];
      return `The priority list of "${asc}" names "${ability}", but "${asc}" was not given that ability in any fight.`;
    });
  }

  private timeoutWarnings(howToRepeat: (seed: number) => string): string[] {
    if (!this.firstTimeout) return [];
    const { seed, time } = this.firstTimeout;
    return [
      `${this.timeouts} of ${this.runs} fights had not ended after ${time} ms, and count as draws. ` +
        `The first has the seed ${seed}. ${howToRepeat(seed)}`,
    ];
  }
}
