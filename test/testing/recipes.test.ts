import { expect, test } from 'vitest';
import { createWorld } from 'xstate-abilities';
import { explore } from 'xstate-abilities/testing';
import { recipes } from '../../examples/recipes/index.js';

test.each(recipes)('the recipe $name has no error, leak or stuck ability', (recipe) => {
  const { failure, coverage } = explore({
    create() {
      const world = createWorld();
      recipe.create(world);
      return world;
    },
    moves: Object.fromEntries(recipe.moves.map(({ name, run }) => [name, run])),
    maxStates: 40,
  });
  expect(failure?.message).toBeUndefined();
  expect(coverage.states).toBeGreaterThan(2);
});
