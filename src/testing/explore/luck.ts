// Other rolls. Drawing some numbers before a move is as good as another seed, and can be pasted and recorded.
import { Random } from '../../kernel/random.js';
import type { WorldState } from '../../world/world-state.js';
import type { Move } from '../moves.js';

/** The rolls that a move should get, in order, each from 0 to 1. Undefined stands for any. */
export type Luck = readonly (number | undefined)[];

export interface LuckyMove extends Move {
  readonly plain: Move;
  readonly luck: Luck;
  /** How many numbers it throws away first. */
  readonly draws: number;
}

/** How far ahead to look for the rolls. The best of this many is within about a thousandth of what is wanted. */
const LOOK_AHEAD = 1000;
const MOST_ROLLS = 4;

export const isLucky = (move: Move): move is LuckyMove => 'luck' in move;

/** For a move that draws `rolls` numbers: all low, all high, each one low and high, and the first across its range. */
export function lucksFor(rolls: number): Luck[] {
  const length = Math.min(rolls, MOST_ROLLS);
  const fill = (roll: (index: number) => number | undefined): Luck => Array.from({ length }, (_, index) => roll(index));
  const singles = Array.from({ length: length > 1 ? length : 0 }, (_, at) =>
    [0, 1].map((roll) => fill((index) => (index === at ? roll : undefined))),
  );
  const mixed = length > 1 ? [fill((index) => index % 2), fill((index) => 1 - (index % 2))] : [];
  return [
    fill(() => 0),
    fill(() => 1),
    ...singles.flat(),
    ...mixed,
    ...[0.1, 0.3, 0.5, 0.7, 0.9].map((roll) => [roll]),
  ];
}

/** The move, after as many draws as bring the world's next rolls nearest to `luck`. */
export function withLuck({ generator }: WorldState, plain: Move, luck: Luck): LuckyMove {
  const copy = new Random(0);
  copy.state = [...generator.state];
  const rolls: number[] = [];
  while (rolls.length < LOOK_AHEAD + luck.length) rolls.push(copy.next());
  let [draws, least] = [0, Infinity];
  for (let start = 0; start < LOOK_AHEAD; start++) {
    let miss = 0;
    for (let i = 0; i < luck.length; i++)
      miss = Math.max(miss, Math.abs(rolls[start + i]! - (luck[i] ?? rolls[start + i]!)));
    if (miss < least) [draws, least] = [start, miss];
  }
  return {
    ...plain,
    plain,
    luck,
    draws,
    type: `for (let i = 0; i < ${draws}; i++) world.random(); ${plain.type}`,
    run(world) {
      for (let i = 0; i < draws; i++) world.random();
      return plain.run(world);
    },
  };
}
