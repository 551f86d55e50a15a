// An ability that pays after its start may find that what it costs has been spent in the meantime. Chance seldom
// brings that about, so these probes run the attribute down on purpose, with the world's own moves.
import type { Activation } from '../../asc/state/activation.js';
import { grantKey } from '../charts.js';
import type { Move } from '../moves.js';
import type { Trial } from '../trial.js';
import type { Course } from './alone.js';
import { inTurns, runOut } from './interruptions.js';
import { canMake, playPath } from './landings.js';
import type { Session } from './session.js';
import { levelsIn, type Spending } from './spendings.js';
import { lengthOf, tickAmong, wait, waitsBeyond } from './waits.js';

/** After this many casts that could not pay, a payment has shown what it does. */
const ENOUGH = 2;

/** How many milliseconds after a path each of these spendings can begin. Undefined if no wait brings that about. */
function timeUntilReady(session: Session, path: readonly Move[], spendings: readonly Spending[]): number | undefined {
  const ahead = session.replay(path);
  const isReady = (): boolean => spendings.every((each) => canMake(session, ahead, each.path[0]!));
  try {
    if (isReady()) return 0;
    const moves = session.movesIn(ahead);
    const tick = tickAmong(moves);
    if (!tick) return undefined;
    let now = 0;
    return [lengthOf(tick)!, ...waitsBeyond(ahead.world, moves).map(({ ms }) => ms)].find((ms) => {
      ahead.step(wait(ms - now));
      session.moves++;
      now = ms;
      return isReady();
    });
  } finally {
    ahead.close();
  }
}

/** The look ahead is over before the trial begins, since a game's moves may know only the world that was made last. */
const waitFor = (session: Session, trial: Trial, ms: number | undefined): boolean =>
  ms !== undefined && (ms === 0 || session.advance(trial, wait(ms)));

function* drain(session: Session, { mover }: Course, payment: Spending, all: readonly Spending[]): Generator<void> {
  const levelIn = (trial: Trial): number => levelsIn(trial).get(payment.resource) ?? 0;
  const castIn = ({ activations }: Trial): Activation | undefined =>
    activations.find(({ spec }) => grantKey(spec) === mover);

  /** Casts up to the payment, spends until it cannot be made, and goes on. Undefined if the cast cannot get there. */
  function starve(path: readonly Move[], spendings: readonly Spending[]): 'starved' | 'spent' | 'kept' | undefined {
    const ms = timeUntilReady(session, path, [payment, spendings[0]!]) ?? timeUntilReady(session, path, [payment]);
    const trial = session.replay(path);
    try {
      const cast = waitFor(session, trial, ms) && playPath(session, trial, payment.path.slice(0, -1)) && castIn(trial);
      if (!cast) return undefined;
      const level = levelIn(trial);
      const canPay = (): boolean => !cast.outcome && cast.api.canCommitCost();
      for (const { path: steps } of spendings) if (canPay()) playPath(session, trial, steps);
      if (cast.outcome) return 'kept';
      if (canPay()) return levelIn(trial) < level ? 'spent' : 'kept';
      playPath(session, trial, payment.path.slice(-1));
      runOut(session, trial);
      return 'starved';
    } finally {
      trial.close();
    }
  }

  // What can be spent in the middle of the cast is kept for last.
  const meanwhile: Spending[] = [];
  for (const spending of all) {
    const result = starve([], [spending]);
    if (result === 'spent' || result === 'starved') meanwhile.push(spending);
    yield;
  }
  if (meanwhile.length === 0) return;

  // The lowest level is followed first. A step counts against a path, since the cast must still fit in `maxDepth`.
  const stepCost = Math.max(...all.map(({ amount, path }) => amount / path.length)) / 4;
  const queue = [{ path: [] as readonly Move[], rank: 0 }];
  const seen = new Set<string>();
  for (let node, starved = 0; starved < ENOUGH && (node = queue.sort((a, b) => a.rank - b.rank).shift());) {
    const result = starve(node.path, meanwhile);
    if (result === 'starved') starved++;
    yield;
    if (result === undefined || result === 'starved') continue;
    for (const spending of all) {
      const ms = timeUntilReady(session, node.path, [spending]);
      const trial = session.replay(node.path);
      const before = levelIn(trial);
      const isMade = waitFor(session, trial, ms) && playPath(session, trial, spending.path);
      const [level, { path }] = [levelIn(trial), trial];
      trial.close();
      const key = `${level} ${path.length}`;
      if (isMade && level < before && path.length + payment.path.length < session.maxDepth && !seen.has(key)) {
        seen.add(key);
        queue.push({ path, rank: level + path.length * stepCost });
      }
      yield;
    }
  }
}

/** Has each ability that pays late come to its payment with too little left. */
export function searchDrains(session: Session, courses: readonly Course[], budget: number): void {
  function* probes(course: Course): Generator<void> {
    for (const payment of course.spendings.filter(({ isLateCost }) => isLateCost)) {
      const all = courses.flatMap(
        ({ spendings }) => spendings.find((each) => each.resource === payment.resource) ?? [],
      );
      yield* drain(session, course, payment, all);
    }
  }
  inTurns(session, courses.map(probes), budget);
}
