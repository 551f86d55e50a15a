// A death or a broken shield takes several moves to set up, and walks seldom get there. These searches run each
// attribute down greedily, with the world's own moves, and keep the ways to what happens on the way.
import { moverOf, type Move } from '../../moves.js';
import type { Course } from '../alone.js';
import { playPath } from '../landings.js';
import { partsOf } from '../landmarks.js';
import type { Session } from '../session.js';
import { levelsIn } from '../spendings.js';
import { durationOf, lengthOf, tickAmong, wait } from '../waits.js';

/** How many timers are followed to see what a path has set going. */
const TIMERS_AHEAD = 14;
/** How many paths are built on to run one attribute down. The best so far goes first, so a dead end is left for the next best. */
const PATHS_EXTENDED = 14;

/** A way to make something happen: a path, and then a wait of `delay` milliseconds. */
export interface Recipe {
  readonly path: readonly Move[];
  readonly delay: number;
}

/** The recipes for each rare happening, by its name. */
export type Recipes = Map<string, Recipe[]>;

/** What comes of a path if nobody moves again. Times count from its end. */
interface Outlook {
  readonly path: readonly Move[];
  /** Each move that can follow, after the shortest wait that it needs. */
  readonly next: ReadonlyMap<string, readonly Move[]>;
  /** The lowest level of the attribute, and when it is reached. */
  readonly lowest: number;
  readonly lowestAt: number;
  /** When each effect or tag is first there, and when it is first gone again. */
  readonly gains: ReadonlyMap<string, number>;
  readonly losses: ReadonlyMap<string, number>;
}

function lookAhead(session: Session, path: readonly Move[], resource: string, held: readonly string[]): Outlook {
  const trial = session.replay(path);
  session.check(trial);
  const next = new Map<string, Move[]>();
  const gains = new Map(held.map((part) => [part, 0]));
  const losses = new Map<string, number>();
  let [now, lowest, lowestAt] = [0, Infinity, 0];
  for (let count = 0; count <= TIMERS_AHEAD && !session.fault; count++) {
    const level = levelsIn(trial).get(resource) ?? Infinity;
    if (level < lowest) [lowest, lowestAt] = [level, now];
    const { kinds, running } = partsOf(trial);
    for (const part of kinds) if (!gains.has(part) && !running.includes(part)) gains.set(part, now);
    for (const part of gains.keys()) if (!losses.has(part) && !kinds.includes(part)) losses.set(part, now);
    const moves = session.movesIn(trial);
    for (const move of moves) if (!next.has(move.type)) next.set(move.type, now > 0 ? [wait(now), move] : [move]);
    const tick = tickAmong(moves);
    if (!tick || trial.findFault()) break;
    trial.step(tick);
    now += lengthOf(tick)!;
  }
  const isFaulty = !session.fault && trial.findFault() !== undefined;
  trial.close();
  // All of that time is one wait, and a fault in it counts only if that one step shows it.
  if (isFaulty) {
    const again = session.replay(path);
    session.advance(again, wait(now));
    again.close();
  } else if (now > 0) session.moves++;
  return { path, next, lowest, lowestAt, gains, losses };
}

const byProgress = (a: Outlook, b: Outlook): number =>
  a.lowest - b.lowest || durationOf(a.path) + a.lowestAt - durationOf(b.path) - b.lowestAt;

/**
 * Learns recipes for an attribute at zero, for an effect or tag that is not among the `known` parts, and for one that
 * ends early. Each attribute is run down from a new world, and again under each effect that a mover gives its own ASC,
 * at the start and at the brink.
 */
export function* learnRecipes(
  session: Session,
  courses: readonly Course[],
  known: ReadonlySet<string>,
  recipes: Recipes,
): Generator<void> {
  const keep = (name: string, path: readonly Move[], delay: number): void =>
    void recipes.set(name, [...(recipes.get(name) ?? []), { path, delay }]);

  function* runDown(resource: string, start: readonly Move[]): Generator<void> {
    const spenders = courses.filter(({ spendings }) => spendings.some((each) => each.resource === resource));
    const spends = (move: Move): boolean =>
      spenders.some(({ mover }) => mover === moverOf(move)) && !move.type.includes('?.cancelAbility(');
    const first = lookAhead(session, start, resource, []);
    const held = [...first.gains].flatMap(([part, at]) => (at === 0 ? part : []));
    const queue = [first];
    const seen = new Set<string>();
    for (let count = 0; count < PATHS_EXTENDED && queue.length > 0; count++) {
      const last = queue.sort(byProgress).shift()!;
      for (const steps of last.next.values()) {
        const path = [...last.path, ...steps];
        if (!spends(steps.at(-1)!) || path.length >= session.maxDepth || !steps.every((step) => session.allows(step)))
          continue;
        const outlook = lookAhead(session, path, resource, held);
        const key = [outlook.lowest, durationOf(path) + outlook.lowestAt, path.length].join();
        if (byProgress(outlook, last) < 0 && !seen.has(key)) queue.push(outlook);
        seen.add(key);
        const elapsed = durationOf(path) - durationOf(start);
        // What was due before this move is not its doing.
        const isFresh = (before: number | undefined): boolean => before === undefined || before > durationOf(steps);
        if (outlook.lowest <= 0 && first.lowest > 0 && (last.lowest > 0 || isFresh(last.lowestAt)))
          keep(`${resource} runs out`, path, outlook.lowestAt);
        for (const [part, at] of outlook.gains)
          if (!known.has(part) && isFresh(last.gains.get(part))) keep(part, path, at);
        for (const part of held) {
          const at = outlook.losses.get(part) ?? Infinity;
          if (elapsed + at < (first.losses.get(part) ?? Infinity) && isFresh(last.losses.get(part)))
            keep(`${part} ends early`, path, at);
        }
        yield;
      }
    }
  }

  const resources = new Set(courses.flatMap(({ spendings }) => spendings.map(({ resource }) => resource)));
  for (const resource of resources) yield* runDown(resource, []);
  for (const { owner, landings } of courses) {
    const start = landings.find(({ on }) => on.length === 0)?.path;
    if (!start || landings.some(({ on }) => on.length > 0)) continue;
    for (const resource of resources) {
      const [shortest] = [...(recipes.get(`${resource} runs out`) ?? [])].sort((a, b) => a.path.length - b.path.length);
      if (!shortest || !resource.startsWith(`${owner} `)) continue;
      yield* runDown(resource, start);
      // An effect such as a shield may put the end off, so the way on from the brink is searched anew.
      const trial = session.replay(shortest.path.slice(0, -1));
      const isMade = playPath(session, trial, start);
      trial.close();
      if (isMade) yield* runDown(resource, trial.path);
    }
  }
}
