// Probes that cut into an ability at each of its stages, and then let time run out.
import type { Move } from '../moves.js';
import type { Trial } from '../trial.js';
import { moverOf, type Course, type Stage } from './alone.js';
import type { Session } from './session.js';
import { tickAmong, waitsBetween, waitsBeyond } from './waits.js';

/** How many timers a probe follows one by one before it waits for all the rest. */
const TIMERS_FOLLOWED = 4;

/** Lets what has begun come to its end: it confirms, lets go of buttons, and waits. */
function runOut(session: Session, trial: Trial): void {
  for (let count = 0; count <= TIMERS_FOLLOWED; count++) {
    const moves = session.movesIn(trial);
    const isLast = count === TIMERS_FOLLOWED || trial.path.length === session.maxDepth - 1;
    const move =
      moves.find(({ type }) => type.endsWith('.confirmInput();')) ??
      (isLast ? waitsBeyond(trial.world, moves).at(-1) : undefined) ??
      tickAmong(moves) ??
      moves.find(({ type }) => type.includes('?.releaseInput'));
    if (session.advance(trial, move) === undefined) return;
  }
}

/** Makes these moves at a stage, as long as each can still be made. */
function probe(session: Session, { path }: Stage, pause: Move | undefined, move: Move): void {
  const trial = session.replay(path);
  const ready =
    !pause ||
    (session.advance(trial, pause) !== undefined && session.movesIn(trial).some(({ type }) => type === move.type));
  if (ready && session.advance(trial, move) !== undefined) runOut(session, trial);
  trial.close();
}

/** Takes one job from each list in turn, so that a budget that runs out has been spread over them all. */
function inTurns(session: Session, lists: readonly Iterator<unknown>[], budget: number): void {
  const end = session.moves + budget;
  const goesOn = (): boolean => !session.finding && session.moves < end;
  while (lists.length > 0 && goesOn()) lists = lists.filter((list) => goesOn() && !list.next().done);
}

/** Makes each ability's own moves half way to its next timer, just before it, and just after the last. */
export function searchTiming(session: Session, courses: readonly Course[], budget: number): void {
  function* probes({ mover, stages }: Course): Generator<void> {
    for (const shares of [[0.5, 1], [0]])
      for (const stage of stages.filter(({ path }) => path.length > 0))
        for (const pause of waitsBetween(stage.moves, shares))
          for (const move of stage.moves)
            if ((moverOf(move) ?? mover) === mover && move !== tickAmong(stage.moves))
              yield probe(session, stage, pause, move);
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

/** Has the second of each pair move at each stage of the first. Returns how many pairs had a turn. */
export function searchPairs(session: Session, pairs: readonly [Course, Course][], budget: number): number {
  let tried = 0;
  function* probes([first, second]: [Course, Course]): Generator<void> {
    tried++;
    for (const halfWay of [false, true])
      for (const stage of first.stages.filter(({ path }) => path.length > 0))
        for (const pause of halfWay ? waitsBetween(stage.moves, [0.5]).slice(-1) : [undefined])
          for (const move of stage.moves) if (moverOf(move) === second.mover) yield probe(session, stage, pause, move);
  }
  inTurns(session, pairs.map(probes), budget);
  return tried;
}
