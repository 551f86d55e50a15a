import type { ActivationRefusal } from '../../api/ability-types.js';
import type { Asc, Team } from '../../api/asc-types.js';
import type { World } from '../../api/world-types.js';

/** One line of a priority list. */
export interface Priority {
  /** The ability's id. */
  readonly ability: string;
  /** A formula of `source`, `target` (the nearest enemy), `level` and `values`. Default: always. */
  readonly if?: string;
  /** How many milliseconds its button stays down. Default 0, a tap. */
  readonly hold?: number;
  /** The line applies only while the ability runs. It presses the button again, or else starts another cast. */
  readonly recast?: boolean;
}

/** How a fighter plays: a priority list, or code that is called at every `step` and whenever a timer has fired. */
export type Policy = readonly (string | Priority)[] | ((asc: Asc, nearestEnemy: Asc | undefined) => void);

/** The argument of `simulate`. Times are milliseconds. */
export interface SimulateOptions {
  /** Makes a new world for each run. Pass the seed to `createWorld`. */
  readonly create: (seed: number) => World;
  /** By ASC id. An ASC without one does nothing by itself. */
  readonly policies: Readonly<Record<string, Policy>>;
  /** Gives the winner's id or team, `'draw'`, or undefined while the fight goes on. Asked after each cast and tick. */
  readonly until?: (world: World) => Team | undefined;
  /** Who is out of the fight, and so neither acts nor is aimed at. Default: only a destroyed ASC. */
  readonly defeated?: (asc: Asc) => boolean;
  /** A fight that lasts this long is a draw. At most a day. Without it, a fight with no end after an hour is an error. */
  readonly duration?: number;
  /** The length of a tick while something needs ticks, and the pause before a cast is repeated. 1 or more, default 50. */
  readonly step?: number;
  /** Default 1,000. */
  readonly runs?: number;
  /** Decides the seed of each run. Default 0. */
  readonly seed?: number | string;
  /** Plays just the run with this seed, which an error or a warning has named, and does not destroy its world. */
  readonly only?: number;
}

/** A mean over the runs, with its 95% interval (Student's t). One run has no interval, so all three are equal. */
export interface Estimate {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

/** How many runs ended one way, and their share from 0 to 1 with its 95% interval (Wilson's). */
export interface Rate {
  readonly count: number;
  readonly rate: number;
  readonly low: number;
  readonly high: number;
}

/** What one ASC's ability did in a fight. */
export interface AbilityFigures {
  readonly casts: Estimate;
  /** The net change that its effects and its cost made, by whose attribute it was and then by the attribute's name. */
  readonly changes: Readonly<Record<'self' | 'allies' | 'enemies', Readonly<Record<string, Estimate>>>>;
  /** The milliseconds for which it was wanted and could not start, by the first check that failed. */
  readonly refused: Readonly<Partial<Record<ActivationRefusal, Estimate>>>;
}

/** The result of `simulate`: plain JSON. Times are milliseconds. */
export interface Simulation {
  readonly runs: number;
  /** By the id or team that `until` gave. A side that never won is there too. */
  readonly wins: Readonly<Record<string, Rate>>;
  /** The fights that `until` called a draw, and those that ran out of time. */
  readonly draws: Rate;
  /** The length of a fight. The histogram has at most 40 bins of one width, each from `from` up to but not including `to`. */
  readonly time: Estimate & {
    readonly min: number;
    readonly max: number;
    readonly histogram: readonly { readonly from: number; readonly to: number; readonly count: number }[];
  };
  /** By ASC id, then by ability id. */
  readonly abilities: Readonly<Record<string, Readonly<Record<string, AbilityFigures>>>>;
  /** By the id of the ASC that held it, then by effect id. `uptime` is the share of a fight, from 0 to 1, in which it was on. */
  readonly effects: Readonly<Record<string, Readonly<Record<string, { readonly uptime: Estimate }>>>>;
  /** By the id of an ASC with a policy, then by attribute: its value when a fight ends, or 0 if the ASC lacks it then. One that never ended other than it began is left out. */
  readonly attributes: Readonly<Record<string, Readonly<Record<string, { readonly end: Estimate }>>>>;
  /** Says so if fights ran out of time before `until` named a winner, with the seed of the first, and if a priority list names an ability that its ASC never had. */
  readonly warnings: readonly string[];
}

/** Where a number belongs in a `Simulation`. */
export type MeasurePath =
  | readonly ['abilities', asc: string, ability: string, 'casts']
  | readonly ['abilities', asc: string, ability: string, 'changes', 'self' | 'allies' | 'enemies', attribute: string]
  | readonly ['abilities', asc: string, ability: string, 'refused', ActivationRefusal]
  | readonly ['effects', asc: string, effect: string, 'uptime']
  | readonly ['attributes', asc: string, attribute: string, 'end'];

/** One number of one run. A run that lacks it counts as 0. */
export interface Measure {
  readonly path: MeasurePath;
  readonly value: number;
  /** The fight left it as it was. A measure that every fight leaves so is of no interest. */
  readonly unchanged?: boolean;
}

/** What happened in one run, as plain data that can be sent between threads. */
export interface RunRecord {
  readonly index: number;
  readonly seed: number;
  /** Undefined for a draw. */
  readonly winner: string | undefined;
  /** Whether there was an `until`, and `duration` came first. */
  readonly timedOut: boolean;
  /** In milliseconds. */
  readonly time: number;
  /** The ASCs with a policy. */
  readonly fighters: readonly { readonly id: string; readonly team: string | undefined }[];
  /** The lines of priority lists whose ASC never had the ability. */
  readonly neverGiven: readonly (readonly [asc: string, ability: string])[];
  readonly measures: readonly Measure[];
}
