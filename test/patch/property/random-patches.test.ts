// PATCH_SEEDS=5000 runs more seeds, and PATCH_SEED=17 only that one.
import { expect, test } from 'vitest';
import { recipes } from '../../../examples/recipes/index.js';
import { recipeModules } from './builds.js';
import { playSeed } from './play-seed.js';

const { PATCH_SEED, PATCH_SEEDS = 48 } = process.env;
const seeds = PATCH_SEED ? [Number(PATCH_SEED)] : Array.from({ length: Number(PATCH_SEEDS) }, (_, seed) => seed);

test('every recipe is played, and so are an aura and a projectile', () => {
  expect(recipeModules.length).toBe(recipes.length + 2);
});

test.each(['redefine', 'restoreWorld'] as const)(
  'after a random patch by %s the rules hold, nothing is stuck, and the world ends as if it had always been so',
  (door) => {
    const failures = seeds.flatMap((seed) => {
      try {
        playSeed(seed, door);
        return [];
      } catch (error) {
        if (PATCH_SEED) throw error;
        return `PATCH_SEED=${seed}: ${String(error).replace(/\s+/g, ' ').slice(0, 240)}`;
      }
    });
    expect(failures).toEqual([]);
  },
  0,
);
