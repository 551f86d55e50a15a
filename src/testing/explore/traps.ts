import { grantKey } from '../charts.js';
import type { Move } from '../moves.js';
import { shrink } from '../shrink.js';
import { stuckFault } from '../stuck.js';
import { closureOf, type ChartState } from './exits.js';
import { counterpart, shorten } from './failure.js';
import { runOut } from './interruptions.js';
import { LONGEST_WAIT, timeLeft } from './prospects.js';
import type { Finding, Session } from './session.js';
import type { Stall } from './stalls.js';
import { lengthOf, wait } from './waits.js';
import { takeWalks } from './walks.js';

/** How many steps must be left in a state for the lack of a way out to mean anything. */
const STEPS_TO_ESCAPE = 4;
/** Long enough for a loop that counts its turns, in milliseconds. */
const LONG_WAIT = 300_000;
/** A cast that sits through this has lost what it waited for. */
const STALL = wait(30_000);
const MOST_SUSPECTS = 8;

/**
 * Tries each move in the state with a long wait after it, and then walks from there. Returns false if a wait was too long to
 * make or was skipped, so that finding no way out shows nothing.
 */
function tryToLeave(
  session: Session,
  { runner, path }: Pick<ChartState, 'runner' | 'path'>,
  hasLeft: () => boolean,
  movers: readonly string[],
  budget: number,
): boolean {
  const isLeft = (): boolean => !!session.finding || hasLeft();
  const origin = session.replay(path);
  const moves = session.movesIn(origin);
  origin.close();
  let isThorough = true;
  for (const move of [undefined, ...moves]) {
    if (isLeft()) break;
    const trial = session.replay(path);
    if (!move || session.advance(trial, move)) {
      const casts = trial.activations.filter(({ spec }) => grantKey(spec) === runner.grant);
      const needed = Math.max(move ? LONG_WAIT / 30 : LONG_WAIT, ...casts.map(timeLeft));
      const long = wait(needed > LONGEST_WAIT ? LONG_WAIT : needed);
      if (long.ms < needed || !session.allows(long)) isThorough = false;
      session.advance(trial, long);
    }
    trial.close();
  }
  if (!isLeft()) takeWalks(session, movers, budget, path);
  return isThorough;
}

/**
 * Looks for a way out of each state that has shown none. One that still has none is stuck if it is plain. If it
 * is not, the way out may only be longer than any path, so it gets a warning.
 */
export function findTrap(session: Session, movers: readonly string[], budget: number): Finding | undefined {
  const hasRoom = ({ path }: ChartState): boolean => path.length + STEPS_TO_ESCAPE <= session.maxDepth;
  // A walk may have come a long way round, and left no steps for a way out.
  for (const state of session.exits.suspects.filter((each) => !hasRoom(each)).slice(0, MOST_SUSPECTS)) {
    const { runner, path } = state;
    if (!session.finding) state.path = shorten(session, { ...stuckFault(runner), runner, path }, false).path;
  }
  const tried = new Set<ChartState>();
  while (tried.size < MOST_SUSPECTS && !session.finding) {
    const state = session.exits.suspects.find((each) => hasRoom(each) && !tried.has(each));
    if (!state) break;
    tried.add(state);
    const hasLeft = (): boolean => closureOf(state).some(({ ends }) => ends);
    if (!tryToLeave(session, state, hasLeft, movers, budget / MOST_SUSPECTS)) state.plain = false;
  }
  const trapped = session.exits.suspects.filter((state) => closureOf(state).every((each) => tried.has(each)));
  if (session.finding || trapped.length === 0) return undefined;
  const certain = trapped.find((state) => closureOf(state).every(({ plain }) => plain));
  if (certain) return { ...stuckFault(certain.runner), runner: certain.runner, path: certain.path };
  for (const { runner } of trapped)
    session.seen.warnings.add(
      `Ability "${runner.ability}" was never seen to end once it was in "${runner.state}". If it is not meant to, list it in "endless".`,
    );
  return undefined;
}

/** Whether these moves leave the cast in its state, and a long wait then does nothing to it. */
function staysPut(session: Session, { runner }: Stall, moves: readonly Move[]): boolean {
  const trial = session.replay([]);
  const isThere = (): boolean =>
    session.runnersIn(trial).some(({ grant, state }) => grant === runner.grant && state === runner.state);
  const makes = (each: Move): boolean => {
    const move = counterpart(session, trial, each, false);
    if (!move || !session.allows(move)) return false;
    trial.step(move);
    return true;
  };
  const stays = moves.every(makes) && isThere() && makes(STALL) && isThere() && !trial.stepped.has(runner.grant);
  trial.close();
  return stays;
}

/** Finds a cast that waits for what can no longer come, in a state that other casts leave. Its path is already shrunk. */
export function findStall(session: Session, movers: readonly string[], budget: number): Finding | undefined {
  for (const stalls of session.stalls.suspects.slice(0, MOST_SUSPECTS)) {
    const stall = !session.finding && stalls.find((each) => staysPut(session, each, each.path));
    if (!stall) continue;
    const steps = shrink(stall.path, (moves) => staysPut(session, stall, moves));
    // The last wait and the long one become one step.
    const last = lengthOf(steps.at(-1) ?? STALL);
    const path = last === undefined ? [...steps, STALL] : [...steps.slice(0, -1), wait(last + STALL.ms)];
    if (path.length + STEPS_TO_ESCAPE > session.maxDepth) continue;
    const hasMoved = session.stalls.watch(stall);
    const origin = session.replay(path);
    const moves = session.movesIn(origin);
    origin.close();
    // Another ability may bring what it waits for, once that one has been confirmed or let go.
    for (const move of moves) {
      if (hasMoved()) break;
      const trial = session.replay(path);
      if (session.advance(trial, move)) runOut(session, trial);
      trial.close();
    }
    const isThorough = tryToLeave(session, { runner: stall.runner, path }, hasMoved, movers, budget / 4);
    if (hasMoved() || session.finding) continue;
    if (isThorough) return { ...stuckFault(stall.runner), runner: stall.runner, path };
    session.seen.warnings.add(
      `Ability "${stall.runner.ability}" may be stuck in "${stall.runner.state}": a cast stayed there for as long as the search could wait.`,
    );
  }
  return undefined;
}
