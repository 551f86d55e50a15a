// Probes that cut into an ability at each of its stages, and then let time run out.
import { moverOf, type Move } from '../moves.js';
import type { Trial } from '../trial.js';
import type { Course, Stage } from './alone.js';
import type { Session } from './session.js';
import { lengthOf, tickAmong, waitsBetween, waitsBeyond } from './waits.js';

/** How many timers a probe follows one by one before it waits for all the rest. */
const TIMERS_FOLLOWED = 4;

/** Shares of the way to a timer, in ever finer rounds: the middle and the ends, then quarters, eighths and so on. */
const SWEEP = [
  [0.5, 1],
  [0],
  ...[4, 8, 16, 32].map((parts) => Array.from({ length: parts / 2 }, (_, index) => (2 * index + 1) / parts)),
];

/** Lets what has begun come to its end: it confirms, lets go of buttons, and waits. */
export function runOut(session: Session, trial: Trial): void {
  for (let count = 0; count <= TIMERS_FOLLOWED; count++) {
    const moves = session.movesIn(trial);
    const isLast = count === TIMERS_FOLLOWED || trial.path.length === session.maxDepth - 1;
    const move =
      moves.find(({ type }) => type.endsWith('.confirmInput();')) ??
      (isLast ? waitsBeyond(trial.world, moves).at(-1) : undefined) ??
      tickAmong(moves) ??
      moves.find(({ type }) => type.includes('?.releaseInput'));
    if (!session.advance(trial, move)) return;
  }
}

/** Makes these moves at a stage, as long as each can still be made. */
function probe(session: Session, { path }: Pick<Stage, 'path'>, moves: readonly Move[]): void {
  const trial = session.replay(path);
  const canMake = (move: Move, index: number): boolean =>
    index === 0 || session.movesIn(trial).some(({ type }) => type === move.type);
  if (moves.every((move, index) => canMake(move, index) && session.advance(trial, move))) runOut(session, trial);
  trial.close();
}

const startedStages = ({ stages }: Course): Stage[] => stages.filter(({ path }) => path.length > 0);

/** A mover's own moves at a stage, with confirms and without the tick. */
export const ownMoves = ({ mover }: Course, { moves }: Stage): Move[] =>
  moves.filter((move) => (moverOf(move) ?? mover) === mover && lengthOf(move) === undefined);

/** Takes one job from each list in turn, so that a budget that runs out has been spread over them all. */
export function inTurns(session: Session, lists: readonly Iterator<unknown>[], budget: number): void {
  const end = session.moves + budget;
  const goesOn = (): boolean => !session.finding && session.moves < end;
  while (lists.length > 0 && goesOn()) lists = lists.filter((list) => goesOn() && !list.next().done);
}

/** Makes each ability's own moves between two timers, at ever more moments. */
export function searchTiming(session: Session, courses: readonly Course[], budget: number): void {
  function* probes(course: Course): Generator<void> {
    for (const shares of SWEEP)
      for (const stage of startedStages(course))
        for (const pause of waitsBetween(stage.moves, shares))
          for (const move of ownMoves(course, stage)) yield probe(session, stage, [pause, move]);
  }
  inTurns(session, courses.map(probes), budget);
}

/** The ordered pairs of movers that change a common ASC. */
export function pairsAmong(courses: readonly Course[]): [Course, Course][] {
  const meet = (a: Course, b: Course): boolean =>
    // A move of the game's may change what the world is not told of, such as where a body stands.
    [a, b].some(({ mover }) => mover.startsWith('moves[')) || [...a.touched].some((id) => b.touched.has(id));
  return courses.flatMap((a) => courses.filter((b) => a !== b && meet(a, b)).map((b): [Course, Course] => [a, b]));
}

/** Has the second of each pair move at each stage of the first, at once and then later. Returns how many pairs had a turn. */
export function searchPairs(session: Session, pairs: readonly [Course, Course][], budget: number): number {
  let tried = 0;
  function* probes([first, second]: [Course, Course]): Generator<void> {
    const cuts = startedStages(first).flatMap((stage) =>
      stage.moves.filter((move) => moverOf(move) === second.mover).map((move) => ({ stage, move })),
    );
    if (cuts.length > 0) tried++;
    for (const { stage, move } of cuts) yield probe(session, stage, [move]);
    // The first answers at once, unless it is over and would only start again.
    for (const { stage, move } of cuts)
      if (stage.running) for (const answer of ownMoves(first, stage)) yield probe(session, stage, [move, answer]);
    for (const shares of SWEEP)
      for (const { stage, move } of cuts)
        for (const pause of waitsBetween(stage.moves, shares)) yield probe(session, stage, [pause, move]);
  }
  inTurns(session, pairs.map(probes), budget);
  return tried;
}

/**
 * Some states of charts, effects and tags come about only when movers meet. This lets each one that is not yet `known`
 * run out, and makes every move in it, at once and just before the next timer. What that brings about gets its turn too.
 */
export function searchSurprises(session: Session, known: Set<string>, budget: number): void {
  function* probes(path: readonly Move[]): Generator<void> {
    const origin = session.replay(path);
    const moves = session.movesIn(origin);
    origin.close();
    const actions = moves.filter((move) => lengthOf(move) === undefined);
    yield probe(session, { path }, []);
    for (const move of actions) yield probe(session, { path }, [move]);
    for (const pause of waitsBetween(moves, [1]))
      for (const move of actions) yield probe(session, { path }, [pause, move]);
  }
  const end = session.moves + budget;
  while (!session.finding && session.moves < end) {
    const fresh = [...session.landmarks.parts].filter(([part]) => !known.has(part));
    if (fresh.length === 0) return;
    for (const [part] of fresh) known.add(part);
    inTurns(session, [...new Set(fresh.map(([, path]) => path))].map(probes), end - session.moves);
  }
}
