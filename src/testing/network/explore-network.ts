import { Random } from '../../kernel/random.js';
import { either, flag } from '../../validation/checks.js';
import type { Exploration, ExploreFailure, ExploreOptions } from '../explore-types.js';
import type { Plan } from '../plan.js';
import { shrink } from '../shrink.js';
import { failureOf } from './failure.js';
import { Game, type Setting } from './game.js';
import { joinShape } from './join-client.js';
import { findMisprediction } from './mispredictions.js';
import type { NetworkCoverage } from './network-coverage.js';
import { comeToRest } from './rest.js';
import type { Step } from './steps.js';

export interface NetworkExploration {
  readonly failure: ExploreFailure | undefined;
  readonly coverage: NetworkCoverage;
  readonly warnings: readonly string[];
}

/** Checks the option `network`. */
export const networkOption = either((value) => (typeof value === 'object' ? joinShape : flag));

type Tally = { -readonly [Key in keyof NetworkCoverage]: NetworkCoverage[Key] };

/** The shares of `maxStates` that go to sequences and to walks. */
const SHARES = { sequences: 0.25, walks: 0.25 };

/** A game that has been played and brought to rest. `moves` is its path before that. */
interface Played {
  readonly game: Game;
  readonly moves: readonly Step[];
  /** What could have followed the moves. */
  readonly next: readonly Step[];
}

function play(setting: Setting, act: (game: Game) => void): Played {
  const game = new Game(setting);
  act(game);
  const played = { game, moves: [...game.path], next: game.fault ? [] : game.steps };
  comeToRest(game);
  game.close();
  return played;
}

/** Tries all sequences of one move, then of two, and so on. A delivery does not count towards the length. */
function tryEveryOrder(setting: Setting, maxDepth: number, budget: number, tally: Tally): Played | undefined {
  let cut = false;
  let paths: Step[][] = [[]];
  for (let length = 0; paths.length > 0; length++) {
    const longer: Step[][] = [];
    for (const path of paths) {
      if (tally.sequences >= budget) return undefined;
      tally.sequences++;
      const played = play(setting, (game) => path.forEach((step) => game.take(step)));
      if (played.game.fault) return played;
      if (path.length >= maxDepth) cut ||= played.next.length > 0;
      else for (const step of played.next) (step.kind === 'delivery' ? paths : longer).push([...path, step]);
    }
    tally.everyOrderUpTo = length;
    paths = longer;
  }
  tally.complete = !cut;
  return undefined;
}

/** Picks a kind of step first, so that many abilities do not crowd out deliveries and time. Most walks keep to a few grants. */
function walk(game: Game, seed: number, maxDepth: number): void {
  const random = new Random(seed);
  const pick = <T>(items: readonly T[]): T | undefined => items[Math.floor(random.next() * items.length)];
  const grants = [...new Set(game.steps.flatMap(({ grant }) => grant ?? []))];
  const kept = seed % 3 === 2 ? grants : Array.from({ length: 1 + (seed % 3) }, () => pick(grants));
  const isKept = ({ grant }: Step): boolean => !grant || kept.includes(grant) || !grants.includes(grant);
  const length = Math.ceil(maxDepth * (1 - random.next() / 2));
  while (game.path.length < length && !game.fault) {
    const steps = game.steps.filter(isKept);
    const [cancels, others] = [true, false].map((wanted) =>
      steps.filter(({ code }) => code.includes('?.cancel') === wanted),
    );
    const groups = [
      others!.filter(({ kind }) => kind === 'delivery'),
      others!.filter(({ kind }) => kind === 'time'),
      others!.filter(({ side }) => side === 'client'),
      others!.filter(({ side }) => side === 'server'),
    ];
    // A cancel ends what a walk has built up, so it gets half the weight.
    const step = pick(pick([...groups, ...groups, cancels!].filter((group) => group.length > 0)) ?? []);
    if (!step) return;
    game.take(step);
  }
}

/** The same kind of fault by fewer moves. Time may always pass, and any other step must be one that could be made. */
function shrunk(setting: Setting, found: Played): Game {
  let shortest = found.game;
  shrink(found.moves, (steps) => {
    let possible = true;
    const { game } = play(setting, (each) => {
      for (const step of steps) {
        possible &&= step.kind === 'time' || !!each.fault || each.steps.some(({ code }) => code === step.code);
        if (possible) each.take(step);
      }
    });
    const fails = possible && game.fault?.kind === found.game.fault!.kind;
    if (fails) shortest = game;
    return fails;
  });
  return shortest;
}

/** Searches the world that `create` builds as a server with one predicting client. The options have been checked. */
export function exploreNetwork(
  options: ExploreOptions,
  { maxDepth, maxStates, eventsOfType }: Plan,
): NetworkExploration {
  const setting: Setting = { options, eventsOfType, warnings: new Set() };
  const start = play(setting, () => {});
  const { controls } = start.game.pair;
  const tally: Tally = { controls, castAlone: 0, everyOrderUpTo: 0, sequences: 0, walks: 0, complete: false };
  let found = tryEveryOrder(setting, maxDepth, Math.ceil(maxStates * SHARES.sequences), tally);
  while (!found && !tally.complete && tally.walks < maxStates * SHARES.walks) {
    const played = play(setting, (game) => walk(game, tally.walks++, maxDepth));
    if (played.game.fault) found = played;
  }
  let failed = found && shrunk(setting, found);
  if (!failed) ({ cast: tally.castAlone, game: failed } = findMisprediction(setting, start.next));
  return { failure: failed && failureOf(failed), coverage: tally, warnings: [...setting.warnings] };
}

/** Adds the search over the network to one that was made alone, if it is asked for and no fault is known yet. */
export function withNetwork(alone: Exploration, options: ExploreOptions, plan: Plan): Exploration {
  if (!options.network || !alone.ok) return alone;
  const { failure, coverage, warnings } = exploreNetwork(options, plan);
  return {
    ok: !failure,
    failure,
    coverage: { ...alone.coverage, network: coverage },
    warnings: [...new Set([...alone.warnings, ...warnings])],
  };
}
