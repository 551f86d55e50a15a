import { createWorld } from 'xstate-abilities';

export interface Dice {
  chance(probability: number): boolean;
  pick<T>(choices: readonly T[]): T;
}

export function diceOf(seed: string): Dice {
  const world = createWorld({ seed });
  return {
    chance: (probability) => world.random() < probability,
    pick: (choices) => choices[Math.floor(world.random() * choices.length)]!,
  };
}
