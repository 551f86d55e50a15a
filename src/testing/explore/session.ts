import type { ExploreOptions } from '../explore-types.js';
import type { EventsOfType, Move } from '../moves.js';
import { runnersAmong, stuckFault, type Runner } from '../stuck.js';
import { Sightings, Trial, type Fault } from '../trial.js';
import { Exits } from './exits.js';
import { Landmarks } from './landmarks.js';
import { isLucky } from './luck.js';
import { Stalls } from './stalls.js';

/** A fault, and the way to it. */
export interface Finding extends Fault {
  readonly path: readonly Move[];
  /** The chart that is stuck, if that is the fault. */
  readonly runner?: Runner;
}

/** What the phases of one search share. */
export class Session {
  readonly exits = new Exits();
  readonly stalls = new Stalls();
  readonly landmarks: Landmarks;
  /** The first fault of a step. It ends the phase. */
  fault: Finding | undefined;
  /** The charts that nothing can reach, by ability and state, each with the shortest way known. */
  readonly deadEnds = new Map<string, Finding & { readonly runner: Runner }>();
  /** The most random numbers that one step has drawn with the world's own rolls. */
  mostRolls = 0;
  moves = 0;
  rerolls = 0;
  forks = 0;

  constructor(
    readonly options: ExploreOptions,
    readonly maxDepth: number,
    readonly eventsOfType: EventsOfType,
    readonly mayFork: boolean,
    readonly seen: Sightings = new Sightings(),
  ) {
    // Four steps are left to cut in and to see what follows.
    this.landmarks = new Landmarks(maxDepth - 4);
  }

  /** The fault to report, if there is one yet. */
  get finding(): Finding | undefined {
    const all = [...(this.fault ? [this.fault] : []), ...this.deadEnds.values()];
    return all.sort((a, b) => a.path.length - b.path.length)[0];
  }

  /** A new world from `create`, taken along a path. */
  replay(path: readonly Move[]): Trial {
    return new Trial(this.options, this.seen, path);
  }

  movesIn(trial: Trial): Move[] {
    return trial.world.destroyed ? [] : trial.moves(this.eventsOfType);
  }

  runnersIn(trial: Trial): Runner[] {
    return runnersAmong(trial.activations, this.options, this.eventsOfType);
  }

  allows({ type }: Move): boolean {
    return !this.options.skip?.(type);
  }

  /** Counts a trial's last step, and looks for a fault after it. */
  check(trial: Trial): Runner[] {
    const last = trial.path.at(-1);
    if (last) this.moves++;
    if (last && isLucky(last)) this.rerolls += Number(trial.rolls > last.draws);
    else this.mostRolls = Math.max(this.mostRolls, trial.rolls);
    const fault = trial.findFault();
    if (fault) this.fault ??= { ...fault, path: [...trial.path] };
    const runners = this.runnersIn(trial);
    this.exits.note(trial, runners);
    this.stalls.note(trial, runners);
    for (const runner of runners) {
      if (!runner.deaf) continue;
      const key = JSON.stringify([runner.ability, runner.state]);
      if (trial.path.length < (this.deadEnds.get(key)?.path.length ?? Infinity))
        this.deadEnds.set(key, { ...stuckFault(runner), runner, path: [...trial.path] });
    }
    return runners;
  }

  /** Makes a move and checks it. Returns whether the path can go on. */
  advance(trial: Trial, move: Move | undefined): boolean {
    if (!move || this.fault || trial.path.length >= this.maxDepth || !this.allows(move)) return false;
    trial.step(move);
    this.check(trial);
    if (!this.fault) this.landmarks.note(trial);
    return !this.fault;
  }
}
