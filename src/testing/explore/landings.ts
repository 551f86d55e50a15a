// What an ability does often lands long after its press. These probes time the press by the landing.
import { moverOf, type Move } from '../moves.js';
import type { Trial } from '../trial.js';
import type { Course, Landing, Stage } from './alone.js';
import { inTurns, ownMoves, runOut } from './interruptions.js';
import { isLucky } from './luck.js';
import type { Session } from './session.js';
import { durationOf, lengthOf, tickAmong, wait } from './waits.js';

/** A move and when to make it, in milliseconds. Without a move, time only has to get there. */
interface Timed {
  readonly at: number;
  readonly move?: Move;
}

/** The moves of a path that begins at `start`, without its waits, and then its end. */
export function timed(path: readonly Move[], start: number): Timed[] {
  let at = start;
  const moves = path.flatMap((move) => {
    const ms = lengthOf(move);
    at += ms ?? 0;
    return ms ? [] : { at, move };
  });
  return [...moves, { at }];
}

/** Whether a move that was found in another world can be made in this one. Time can always pass. */
export function canMake(session: Session, trial: Trial, move: Move): boolean {
  const { type } = isLucky(move) ? move.plain : move;
  return lengthOf(move) !== undefined || session.movesIn(trial).some((each) => each.type === type);
}

/** Makes each move at its time, counted from now, with one tick for each gap. Returns whether all could be made. */
export function play(session: Session, trial: Trial, script: readonly Timed[]): boolean {
  let now = 0;
  return script.every(({ at, move }) => {
    const gap = Math.round((at - now) * 1000) / 1000;
    now = at;
    if (gap > 0 && !session.advance(trial, wait(gap))) return false;
    if (!move) return true;
    return canMake(session, trial, move) && session.advance(trial, move);
  });
}

/** Makes the moves of a path from here on, with the same time between them. Returns whether all could be made. */
export const playPath = (session: Session, trial: Trial, path: readonly Move[]): boolean =>
  play(session, trial, timed(path, 0));

/** Has a landing come `delay` after a stage begins, even if its mover must then start first. Then `answer` is made. */
function landAt(session: Session, stage: Stage, landing: Landing, delay: number, answer?: Move): void {
  const start = durationOf(stage.path) + delay - durationOf(landing.path);
  let shared = stage.path.length;
  while (shared > 0 && durationOf(stage.path.slice(0, shared)) > start) shared--;
  const before = stage.path.slice(0, shared);
  const offset = start - durationOf(before);
  const script = [
    ...timed(stage.path.slice(shared), Math.max(0, -offset)).slice(0, -1),
    ...timed(landing.path, Math.max(0, offset)),
  ].sort((a, b) => a.at - b.at);
  const trial = session.replay(before);
  if (play(session, trial, script) && (!answer || play(session, trial, [{ at: 0, move: answer }])))
    runOut(session, trial);
  trial.close();
}

/** Makes these landings in turn, over and over, for as long as the ability of the stage runs and any can be made. */
function barrage(session: Session, { mover }: Course, stage: Stage, landings: readonly Landing[]): void {
  const trial = session.replay(stage.path);
  const runs = (): boolean => session.runnersIn(trial).some(({ grant }) => grant === mover);
  // Two steps are kept for what follows.
  const goesOn = (): boolean => trial.path.length + 2 < session.maxDepth && runs();
  for (let before = -1; before < trial.path.length;) {
    before = trial.path.length;
    for (const { path } of landings) if (goesOn()) playPath(session, trial, path);
  }
  runOut(session, trial);
  trial.close();
}

export const runningStages = ({ stages }: Course): Stage[] =>
  stages.filter(({ running, path }) => running && path.length > 0);

/** How long a stage lasts if nobody moves. */
function spanOf({ moves }: Stage): number | undefined {
  const tick = tickAmong(moves);
  return tick && lengthOf(tick);
}

const late = (span: number): number => Math.max(span - 1, span / 2);

const partnersOf = (course: Course, pairs: readonly [Course, Course][]): Course[] =>
  pairs.filter(([first]) => first === course).map(([, second]) => second);

/** The first way in which each of the others changes the ASC of a course. */
const landingsOn = ({ owner }: Course, others: readonly Course[]): Landing[] =>
  others.flatMap(({ landings }) => landings.find(({ on }) => owner !== undefined && on.includes(owner)) ?? []);

/** Has what other movers do land in each stage of an ability: at its end, over and over, at its start, and with its timer. */
export function searchLandings(session: Session, pairs: readonly [Course, Course][], budget: number): void {
  function* probes(course: Course): Generator<void> {
    const others = partnersOf(course, pairs);
    const ranked = [0, 1, 2].flatMap((rank) => others.flatMap(({ landings }) => landings[rank] ?? []));
    const hostile = landingsOn(course, others);
    const rest = ranked.filter((landing) => !hostile.includes(landing));
    const stages = runningStages(course);
    function* landEach(
      landings: readonly Landing[],
      delayIn: (span: number) => number,
      among = stages,
    ): Generator<void> {
      for (const stage of among)
        for (const landing of landings) {
          const span = spanOf(stage);
          yield landAt(session, stage, landing, span === undefined ? durationOf(landing.path) : delayIn(span));
        }
    }
    yield* landEach(hostile, late);
    for (const stage of stages) {
      const quick = hostile.filter(({ path }) => durationOf(path) < (spanOf(stage) ?? Infinity));
      for (const [index, landing] of quick.entries()) {
        yield barrage(session, course, stage, [landing]);
        if (quick.length > 1) yield barrage(session, course, stage, [...quick.slice(index), ...quick.slice(0, index)]);
      }
    }
    yield* landEach(rest, late);
    // What an ability has left under way, such as a projectile or an effect, has its stages too.
    yield* landEach(
      hostile,
      late,
      course.stages.filter(({ running, path }) => !running && path.length > 0),
    );
    yield* landEach(hostile, (span) => Math.min(1, span / 2));
    for (const stage of stages)
      for (const answer of ownMoves(course, stage).filter((move) => moverOf(move) === course.mover))
        for (const landing of hostile) yield landAt(session, stage, landing, (spanOf(stage) ?? 0) / 2, answer);
    yield* landEach(ranked, (span) => span);
  }
  inTurns(session, [...new Set(pairs.map(([first]) => first))].map(probes), budget);
}

/** Has others land on an ability that started with the least or the most of an attribute, where one more change tips it over. */
export function searchBrinks(session: Session, pairs: readonly [Course, Course][], budget: number): void {
  const paths = [...new Set(session.landmarks.brinks.values())].filter(({ length }) => length > 1);
  function* probes(course: Course): Generator<void> {
    const landings = landingsOn(course, partnersOf(course, pairs));
    for (const path of paths.filter((each) => each.at(-1)!.grant === course.mover)) {
      const origin = session.replay(path);
      const stage = { path, running: true, moves: session.movesIn(origin) };
      origin.close();
      for (const landing of landings)
        yield landAt(session, stage, landing, Math.min(durationOf(landing.path), late(spanOf(stage) ?? Infinity)));
    }
  }
  inTurns(session, [...new Set(pairs.map(([first]) => first))].map(probes), budget);
}
