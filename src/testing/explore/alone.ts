import { moverOf, type Move } from '../moves.js';
import { withoutRolls } from '../state-key.js';
import type { Trial } from '../trial.js';
import { Branches, keyOf } from './branches.js';
import { partsOf } from './landmarks.js';
import { lucksFor, withLuck } from './luck.js';
import type { Session } from './session.js';
import { levelsIn, spendingsOf, type Levels, type Spending } from './spendings.js';
import { lengthOf, waitsBeyond } from './waits.js';

/** A state on an ability's way that differs from its others in more than time. */
export interface Stage {
  readonly path: readonly Move[];
  /** Whether any ability is active there. */
  readonly running: boolean;
  /** All that can be done there, by anyone. */
  readonly moves: readonly Move[];
}

/** A way for a mover to change another ASC, or to give any ASC a new effect or tag. The last step does it. */
export interface Landing {
  readonly path: readonly Move[];
  /** The ids of the ASCs that the last step changed, apart from the mover's own. */
  readonly on: readonly string[];
}

/** What following one mover alone has shown. */
export interface Course {
  readonly mover: string;
  /** The id of the ASC that has the grant. The game's own moves have none. */
  readonly owner: string | undefined;
  /** Those on other ASCs first. */
  readonly landings: readonly Landing[];
  /** The first way to lower each attribute from each state, by a move and by time. */
  readonly spendings: readonly Spending[];
  /** The most novel first. */
  readonly stages: readonly Stage[];
  /** The ids of the ASCs that it changed. */
  readonly touched: ReadonlySet<string>;
  readonly cutShort: boolean;
}

/** 2 for a state with a new part, 1 for a new mix of parts, and 0 for one that differs only in times and attributes. */
type Novelty = 0 | 1 | 2;

interface Node extends Stage {
  readonly key: string;
  readonly own: readonly Move[];
  readonly levels: Levels;
}

const ownerOf = (mover: string): string | undefined =>
  mover.startsWith('[') ? (JSON.parse(mover) as string[])[0] : undefined;

/** Follows one mover from the end of `start`, taking first the states in which something is new. */
function follow(session: Session, mover: string, start: readonly Move[], budget: number): Course {
  const keys = new Set<string>();
  const mixes = new Set<string>();
  const parts = new Set<string>();
  const queues: Record<Novelty, Node[]> = [[], [], []];
  const stages: Record<Novelty, Stage[]> = [[], [], []];
  const touched = new Set<string>();
  const owner = ownerOf(mover);
  const landings = new Map<string, Landing>();
  const spendings = new Map<string, Spending>();
  const end = session.moves + budget;
  let cutShort = false;

  function visit(trial: Trial, before?: Levels): void {
    session.check(trial);
    // Other rolls are tried as moves, so the state of the generator does not tell states apart here.
    const key = keyOf(trial);
    const unrolled = withoutRolls(key);
    if (!keys.has(unrolled) && !session.fault) {
      keys.add(unrolled);
      session.landmarks.note(trial);
      const { running, kinds, amounts } = partsOf(trial);
      const anyNew = (list: string[]): boolean => list.filter((part) => !parts.has(part) && parts.add(part)).length > 0;
      const on = [...trial.touched].filter((id) => id !== owner);
      const gained = kinds.filter((part) => !parts.has(part) && !running.includes(part));
      // Tags that come and go with the ability are no landing, so on its own ASC only an effect counts.
      const lands = on.length > 0 || gained.some((part) => part.startsWith(`${owner} has `));
      const name = [on, gained, trial.before.map(({ state }) => state)].join();
      if (lands && trial.path.length > start.length && !landings.has(name))
        landings.set(name, { path: trial.path, on });
      const levels = levelsIn(trial);
      for (const spending of before ? spendingsOf(trial, mover, before, levels) : []) {
        const byTime = lengthOf(trial.path.at(-1)!) !== undefined;
        const way = [spending.resource, byTime, trial.before.map(({ state }) => state)].join();
        if (!spendings.has(way)) spendings.set(way, spending);
      }
      const mix = [...kinds, ...amounts].join();
      const novelty = [anyNew(kinds), anyNew(amounts)].includes(true) ? 2 : mixes.has(mix) ? 0 : 1;
      mixes.add(mix);
      const moves = session.movesIn(trial);
      const longest = waitsBeyond(trial.world, moves).slice(-1);
      const own = [...moves.filter((move) => (moverOf(move) ?? mover) === mover), ...longest];
      const node = {
        key,
        levels,
        running: running.length > 0,
        path: trial.path,
        moves,
        own: own.filter((move) => session.allows(move)),
      };
      if (node.path.length >= session.maxDepth) cutShort ||= own.length > 0;
      else for (const list of [queues, stages]) list[novelty].push(node);
    }
    trial.close();
  }

  function expand({ key, path, own, levels }: Node): void {
    const branches = new Branches(session, path, key);
    for (const move of own) {
      if (session.fault) break;
      const trial = branches.take(move);
      const { rolls } = trial;
      for (const id of trial.touched) touched.add(id);
      visit(trial, levels);
      if (rolls === 0) continue;
      const variants = lucksFor(rolls).map((luck) => withLuck(branches.origin.world, move, luck));
      for (const variant of variants)
        if (!session.fault && session.allows(variant)) visit(branches.take(variant), levels);
    }
    branches.close();
  }

  visit(session.replay(start));
  for (let node; !session.fault && (node = queues[2].shift() ?? queues[1].shift() ?? queues[0].shift());) {
    // What is still new is worth going over the budget for.
    if (session.moves >= end + (stages[2].includes(node) ? 2 * budget : 0)) {
      cutShort = true;
      break;
    }
    expand(node);
  }
  return {
    mover,
    owner,
    landings: [...landings.values()].sort((a, b) => b.on.length - a.on.length),
    spendings: [...spendings.values()],
    stages: [...stages[2], ...stages[1]],
    touched,
    cutShort: cutShort || !!session.fault,
  };
}

/**
 * Follows each mover alone, with about `budget` moves among them. One that has no move at the start is followed from
 * where another has given it one.
 */
export function searchAlone(session: Session, budget: number): Course[] {
  const starts = new Map<string, readonly Move[]>();
  const meet = ({ path, moves }: Pick<Stage, 'path' | 'moves'>): void => {
    for (const mover of moves.map(moverOf)) if (mover !== undefined && !starts.has(mover)) starts.set(mover, path);
  };
  const first = session.replay([]);
  meet({ path: [], moves: session.movesIn(first) });
  first.close();
  // With no mover at all, time may still bring one.
  if (starts.size === 0) starts.set('', []);
  const courses: Course[] = [];
  const end = session.moves + budget;
  for (const [mover, start] of starts) {
    if (session.fault || session.moves > end + 2 * budget) {
      courses.push({
        mover,
        owner: ownerOf(mover),
        landings: [],
        spendings: [],
        stages: [],
        touched: new Set(),
        cutShort: true,
      });
      continue;
    }
    const share = Math.max((end - session.moves) / (starts.size - courses.length), budget / starts.size / 2);
    // A move of the game's can often be repeated without end, and soon shows nothing more.
    const course = follow(session, mover, start, mover.startsWith('moves[') ? share / 4 : share);
    courses.push(course);
    course.stages.forEach(meet);
  }
  return courses;
}
