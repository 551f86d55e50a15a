import { Random } from '../../kernel/random.js';
import { moverOf, type Move } from '../moves.js';
import type { Trial } from '../trial.js';
import { withLuck } from './luck.js';
import type { Session } from './session.js';
import { tickAmong, waitsBetween, waitsBeyond } from './waits.js';

/** How one walk chooses. Walks that each keep to a few movers and one habit go deeper than walks that do everything. */
interface Habit {
  /** Undefined for all. */
  readonly movers: ReadonlySet<string | undefined> | undefined;
  /** The chance that a step lets time pass. */
  readonly patience: number;
  /** How likely a cancel is, beside any other move's 1. */
  readonly cancels: number;
  /** The roll that every step should get, any, or the world's own. */
  readonly luck: number | 'any' | undefined;
}

class Walker {
  private readonly random = new Random('explore');

  constructor(
    private readonly session: Session,
    private readonly movers: readonly string[],
  ) {}

  /** A walk keeps the movers that led to its start. */
  walk(from: readonly Move[] | undefined): void {
    const { session, random } = this;
    const start = from ?? this.chooseStart();
    const few = Array.from({ length: this.pick([1, 2, 2, 2, 3, 3])! - Number(start.length > 0) }, () =>
      this.pick(this.movers),
    );
    const habit: Habit = {
      movers: random.next() < 0.1 ? undefined : new Set([undefined, ...few, ...start.map(moverOf)]),
      patience: this.pick([0.2, 0.4, 0.5])!,
      cancels: this.pick([0, 0.1, 0.5])!,
      luck: session.mostRolls > 0 ? this.pick([0, 1, 'any', undefined] as const) : undefined,
    };
    const trial = session.replay(start);
    while (trial.path.length < session.maxDepth && session.advance(trial, this.choose(trial, habit)));
    trial.close();
  }

  private chooseStart(): readonly Move[] {
    const { landmarks, maxDepth } = this.session;
    const paths = this.pick([[], landmarks.parts, landmarks.extremes, landmarks.meetings])!;
    return this.pick([...new Set(paths.values())].filter(({ length }) => length < maxDepth - 1)) ?? [];
  }

  private choose(trial: Trial, { movers, patience, cancels, luck }: Habit): Move | undefined {
    const { session, random } = this;
    if (trial.world.destroyed) return undefined;
    const moves = session.movesIn(trial);
    const tick = tickAmong(moves);
    // A mover that is not known from the start has been granted or set off on the way, and always takes part.
    const takesPart = (mover: string | undefined): boolean =>
      !movers || movers.has(mover) || !this.movers.includes(mover!);
    const actions = moves.filter(
      (move) =>
        move !== tick && takesPart(moverOf(move)) && (!move.type.includes('?.cancel') || random.next() < cancels),
    );
    const idle = !tick && trial.activations.length === 0;
    const waits = actions.length === 0 || random.next() < (idle ? patience / 4 : patience);
    const move = (waits ? this.chooseWait(trial, moves, actions.length > 0) : undefined) ?? this.pick(actions);
    if (!move || luck === undefined) return move;
    const length = luck === 'any' ? 1 : 1 + Math.floor(random.next() * Math.min(session.mostRolls, 3));
    return withLuck(trial.world, move, Array<number>(length).fill(luck === 'any' ? random.next() : luck));
  }

  private chooseWait(trial: Trial, moves: readonly Move[], canAct: boolean): Move | undefined {
    const { session, random } = this;
    const kind = random.next();
    const tick = tickAmong(moves);
    const others =
      !tick || kind < (canAct ? 0.35 : 0.1)
        ? waitsBetween(moves, [random.next()])
        : kind > (canAct ? 0.85 : 0.6)
          ? waitsBeyond(trial.world, moves)
          : [];
    return this.pick(others.filter((move) => session.allows(move))) ?? tick;
  }

  private pick<T>(items: readonly T[]): T | undefined {
    return items[Math.floor(this.random.next() * items.length)];
  }
}

/** Takes seeded random walks of `maxDepth` steps, for about `budget` moves. Without `from`, most begin at a landmark. Returns how many. */
export function takeWalks(session: Session, movers: readonly string[], budget: number, from?: readonly Move[]): number {
  const walker = new Walker(session, movers);
  const end = session.moves + budget;
  let count = 0;
  // A walk costs a new world even if it makes no move.
  for (; !session.finding && session.moves + count < end; count++) walker.walk(from);
  return count;
}
