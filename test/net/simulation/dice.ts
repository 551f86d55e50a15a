import { createWorld } from 'xstate-abilities';

export function createDice(seed: number) {
  const source = createWorld({ seed });
  const below = (limit: number) => Math.floor(source.random() * limit);
  return { below, pick: <T>(items: readonly T[]) => items[below(items.length)]! };
}

export type Dice = ReturnType<typeof createDice>;
