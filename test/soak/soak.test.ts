import { expect, test } from 'vitest';
import { createSoak } from './soak.js';

test.each([1, 2])(
  'random play over every recipe, with throws, destroys and saves, breaks no invariant (seed %i)',
  (seed) => {
    const { activations, throws, destroysInCallbacks, saves } = createSoak(seed)(15_000);
    expect(Math.min(activations, throws, destroysInCallbacks, saves)).toBeGreaterThan(20);
  },
);
