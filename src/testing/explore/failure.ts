// From a fault that a phase has found to the failure that is reported.
import { record } from '../../world/replay/record.js';
import type { Recording } from '../../world/replay/replay-types.js';
import type { ExploreFailure } from '../explore-types.js';
import type { Move } from '../moves.js';
import { shrink } from '../shrink.js';
import { stuckFault } from '../stuck.js';
import type { Trial } from '../trial.js';
import { isLucky, withLuck } from './luck.js';
import type { Finding, Session } from './session.js';
import { lengthOf, tickAmong, wait } from './waits.js';

/** The trial's fault, if it is of the kind that was found. A stuck chart must be stuck in the same state. */
function faultIn(session: Session, trial: Trial, { kind, runner: found }: Finding): Omit<Finding, 'path'> | undefined {
  if (!found) {
    const fault = trial.findFault();
    return fault?.kind === kind ? fault : undefined;
  }
  const runner = session
    .runnersIn(trial)
    .find(({ grant, state, deaf }) => grant === found.grant && state === found.state && deaf === found.deaf);
  return runner && { ...stuckFault(runner), runner };
}

/** The move that stands for `move` in a world that has come another way, if it can be made there. */
export function counterpart(session: Session, trial: Trial, move: Move, toTimers: boolean): Move | undefined {
  if (isLucky(move)) {
    const plain = counterpart(session, trial, move.plain, toTimers);
    return plain && withLuck(trial.world, plain, move.luck);
  }
  if (lengthOf(move) === undefined) return session.movesIn(trial).find(({ type }) => type === move.type);
  return toTimers && !('ms' in move) ? tickAmong(session.movesIn(trial)) : move;
}

/** Plays moves from `create`, up to the first fault of this kind. With `toTimers`, a tick to a timer goes to whichever is next. */
function play(session: Session, moves: readonly Move[], finding: Finding, toTimers: boolean): Finding | undefined {
  const trial = session.replay([]);
  let fault = faultIn(session, trial, finding);
  for (const each of moves) {
    const move = !fault && counterpart(session, trial, each, toTimers);
    if (!move || !session.allows(move)) break;
    trial.step(move);
    fault = faultIn(session, trial, finding);
  }
  trial.close();
  return fault && { ...fault, path: trial.path };
}

/** Lists that are simpler in one place: a step with the world's own rolls, or two ticks as one. */
function* simplerThan(path: readonly Move[]): Generator<Move[]> {
  const plain = (move: Move): Move => (isLucky(move) ? move.plain : move);
  if (path.some(isLucky)) yield path.map(plain);
  for (const [at, move] of path.entries()) {
    if (isLucky(move)) yield [...path.slice(0, at), move.plain, ...path.slice(at + 1)];
    const [first, second] = [move, path[at + 1]].map((each) => each && lengthOf(each));
    if (first !== undefined && second !== undefined)
      yield [...path.slice(0, at), wait(Math.round((first + second) * 1000) / 1000), ...path.slice(at + 2)];
  }
}

/**
 * The same kind of fault by a path from which no step, and no two, can be dropped. With `keepTicks`, a path that has
 * nothing to drop stays as it is, with a tick for each timer.
 */
export function shorten(session: Session, finding: Finding, keepTicks: boolean): Finding {
  let best = finding;
  function stillFails(moves: readonly Move[]): boolean {
    const found = play(session, moves, finding, false) ?? play(session, moves, finding, true);
    if (found && found.path.length <= best.path.length) best = found;
    return !!found;
  }
  for (;;) {
    shrink(best.path, stillFails);
    if (keepTicks && best === finding) return best;
    if (![...simplerThan(best.path)].some(stillFails)) return best;
  }
}

/** Whether the path leads to the fault in a world from `create`, with nothing but its own steps. */
export function isConfirmed(session: Session, finding: Finding): boolean {
  const trial = session.replay(finding.path);
  const fault = faultIn(session, trial, finding);
  trial.close();
  return !!fault;
}

function recordingOf(session: Session, path: readonly Move[]): Recording | undefined {
  const trial = session.replay([]);
  try {
    const recorder = record(trial.world.api);
    for (const move of path) trial.step(move);
    return recorder.stop();
  } catch {
    // A world need not be saveable to be explored.
    return undefined;
  } finally {
    trial.close();
  }
}

export function failureOf(session: Session, { path, kind, message, ...rest }: Finding): ExploreFailure {
  const steps = path.map(({ type }) => type);
  return {
    kind,
    ...('error' in rest && { error: rest.error }),
    steps,
    message: [message, '', 'const world = create();', ...steps].join('\n'),
    recording: recordingOf(session, path),
  };
}
