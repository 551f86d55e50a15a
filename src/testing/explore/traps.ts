import { stuckFault } from '../stuck.js';
import { closureOf, type ChartState } from './exits.js';
import { shorten } from './failure.js';
import type { Finding, Session } from './session.js';
import { wait } from './waits.js';
import { takeWalks } from './walks.js';

/** How many steps must be left in a state for the lack of a way out to mean anything. */
const STEPS_TO_ESCAPE = 4;
/** Long enough for a loop that counts its turns, in milliseconds. */
const LONG_WAIT = 300_000;
const MOST_SUSPECTS = 8;

/** Tries each move in the state with a long wait after it, and then walks from there. */
function tryToLeave(session: Session, state: ChartState, movers: readonly string[], budget: number): void {
  const isLeft = (): boolean => !!session.finding || closureOf(state).some(({ ends }) => ends);
  const { path } = state;
  const origin = session.replay(path);
  const moves = session.movesIn(origin);
  origin.close();
  for (const move of [undefined, ...moves]) {
    if (isLeft()) return;
    const trial = session.replay(path);
    if (!move || session.advance(trial, move)) session.advance(trial, wait(move ? LONG_WAIT / 30 : LONG_WAIT));
    trial.close();
  }
  if (!isLeft()) takeWalks(session, movers, budget, path);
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
    tryToLeave(session, state, movers, budget / MOST_SUSPECTS);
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
