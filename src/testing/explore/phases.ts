// The order of the phases, their shares of the budget, and the report.
import { pathOf, statesOf } from '../charts.js';
import type { Coverage, Exploration, ExploreOptions } from '../explore-types.js';
import type { Plan } from '../plan.js';
import { findStuck, stuckFault, type Runner } from '../stuck.js';
import { Sightings, Trial } from '../trial.js';
import { searchAlone, type Course } from './alone.js';
import { canFork, ForksMislead } from './branches.js';
import { searchDrains } from './drains.js';
import { searchEveryOrder, type Graph } from './every-order.js';
import { failureOf, isConfirmed, shorten } from './failure.js';
import { pairsAmong, searchPairs, searchSurprises, searchTiming } from './interruptions.js';
import { searchBrinks, searchLandings } from './landings.js';
import { Session, type Finding } from './session.js';
import { searchThresholds } from './thresholds/thresholds.js';
import { findStall, findTrap } from './traps.js';
import { takeWalks } from './walks.js';

/** How many moves each phase may try for each of `maxStates`. */
const SHARES = {
  alone: 0.8,
  timing: 2,
  landings: 3,
  pairs: 3,
  surprises: 0.6,
  walks: 4.6,
  brinks: 0.7,
  drains: 0.6,
  thresholds: 3,
  traps: 1,
};
/** A world whose every order has been tried is sampled as if `maxStates` were at most this. */
const SMALL_WORLD = 200;

const abilityOf = ({ mover }: Course): string[] => (mover.startsWith('[') ? [(JSON.parse(mover) as string[])[1]!] : []);

function unreachedIn({ abilities, entered }: Sightings): Pick<Coverage, 'neverActivated' | 'unreached'> {
  return {
    neverActivated: [...abilities.keys()].filter((id) => !entered.has(id)),
    unreached: [...abilities.values()].flatMap((rules) =>
      statesOf(rules)
        .map(pathOf)
        .filter((state) => state && !entered.get(rules.id)?.has(state))
        .map((state) => ({ ability: rules.id, state })),
    ),
  };
}

const placesOf = (runners: readonly Runner[]): Coverage['stuck'] => [
  ...new Map(runners.map(({ ability, state }) => [JSON.stringify([ability, state]), { ability, state }])).values(),
];

function runPhases(session: Session, maxStates: number): { finding: Finding | undefined; coverage: Coverage } {
  function counted<T>(phase: () => T): [moves: number, result: T] {
    const before = session.moves;
    const result = phase();
    return [session.moves - before, result];
  }

  const [aloneMoves, courses] = counted(() => searchAlone(session, maxStates * SHARES.alone));
  const known = new Set(session.landmarks.parts.keys());
  const usual = new Set(known);
  // After a fault, every order is tried only to find a shorter way to one.
  const early = session.fault;
  session.fault = undefined;
  const graph: Graph = searchEveryOrder(session, early && courses.length > 1 ? Math.ceil(maxStates / 4) : maxStates);
  const nearest = session.fault as Finding | undefined;
  session.fault ??= early;
  // Only a search with every move can show that none of them leads out.
  const stuck = nearest ? [] : findStuck(graph.places);
  const looping = stuck.find(({ atFault }) => atFault);

  const pairs = pairsAmong(courses);
  const size = looping ? 0 : graph.limit ? maxStates : Math.min(maxStates, SMALL_WORLD);
  // A world with few movers has few ways to mix them.
  const variety = Math.min(1, (courses.length + 1) / 10);
  const [timingMoves] = counted(() => searchTiming(session, courses, size * SHARES.timing));
  const followUp = (): void => searchSurprises(session, known, size * SHARES.surprises * variety);
  const [pairMoves, tried] = counted(() => {
    const end = session.moves + size * (SHARES.landings + SHARES.pairs) * variety;
    searchLandings(session, pairs, size * SHARES.landings * variety);
    const count = searchPairs(session, pairs, end - session.moves);
    followUp();
    return count;
  });
  const movers = courses.map(({ mover }) => mover);
  const [walkMoves, count] = counted(() => {
    // The drains come out of the walks' share, which gets back what they leave.
    const end = session.moves + size * SHARES.walks * variety;
    searchDrains(session, courses, size * SHARES.drains);
    const walks = takeWalks(session, movers, end - session.moves);
    searchBrinks(session, pairs, size * SHARES.brinks * variety);
    followUp();
    searchThresholds(session, courses, usual, size * SHARES.thresholds * variety);
    return walks;
  });
  const [trapMoves, trap] = counted(() =>
    graph.limit && !looping ? findTrap(session, movers, size * SHARES.traps) : undefined,
  );
  const [stallMoves, stall] = counted(() =>
    graph.limit && !looping && !trap ? findStall(session, movers, size * SHARES.traps) : undefined,
  );

  // A dead end is named before the states that only lead to it.
  let finding = session.finding ?? trap ?? stall;
  if (finding && !isConfirmed(session, finding)) finding = unconfirmed(session, finding);
  // Shrinking by the name of the state would drop the steps that made the cast stall.
  else if (finding && finding !== stall) finding = shorten(session, finding, finding === nearest);
  finding ??= looping && { ...stuckFault(looping.runner), path: looping.vertex.path };
  return {
    finding,
    coverage: {
      states: graph.places.length,
      moves: session.moves,
      complete: !graph.limit && !session.fault,
      limit: graph.limit,
      phases: {
        alone: {
          moves: aloneMoves,
          cutShort: [...new Set(courses.filter((each) => each.cutShort).flatMap(abilityOf))],
        },
        timing: { moves: timingMoves },
        pairs: { moves: pairMoves, tried, total: pairs.length },
        walks: { moves: walkMoves, count },
        exits: { moves: trapMoves + stallMoves },
      },
      rerolls: session.rerolls,
      forks: session.forks,
      ...unreachedIn(session.seen),
      stuck: placesOf([...stuck, ...session.deadEnds.values(), trap, stall].flatMap((each) => each?.runner ?? [])),
    },
  };
}

function unconfirmed(session: Session, finding: Finding): Finding {
  if (session.forks > 0) throw new ForksMislead();
  session.seen.warnings.add(
    'The failure did not come again when its steps were replayed. Something outlasts a world: reset it in create.',
  );
  return finding;
}

export function searchInPhases(options: ExploreOptions, { maxDepth, maxStates, eventsOfType }: Plan): Exploration {
  function search(mayFork: boolean, seen = new Sightings()): Exploration {
    const session = new Session(options, maxDepth, eventsOfType, mayFork, seen);
    const { finding, coverage } = runPhases(session, maxStates);
    const warnings = [...seen.warnings];
    const result = { ok: !finding, failure: finding && failureOf(session, finding), coverage, warnings };
    const { awaited, launched } = seen.projectiles;
    if (!awaited || launched || (finding && finding.kind !== 'stuck')) return result;
    // No projectile of the library's has flown, so the events may be the game's own. If one throws, it wanted the real thing.
    const withEvents = search(mayFork, new Sightings(true));
    if (withEvents.failure?.kind !== 'error') return withEvents;
    const advice = 'If it needs a real projectile, list that in the world\'s "definitions".';
    return {
      ...result,
      warnings: [
        ...warnings,
        `A projectile's event was made up, and led to an error. ${advice}\n${withEvents.failure.message}`,
      ],
    };
  }
  const samples = [0, 1].map(() => new Trial(options, new Sightings(), []));
  const mayFork = canFork(options, samples[0]!.world, samples[1]!.world);
  for (const sample of samples) sample.close();
  try {
    return search(mayFork);
  } catch (error) {
    if (error instanceof ForksMislead) return search(false);
    throw error;
  }
}
