import { expect, test } from 'vitest';
import type { World } from 'xstate-abilities';
import { createCampaign, makeMove, playOpening } from './campaign.js';
import { expectTwins, rollsOf } from './twins.js';

test.each([1, 2, 3])(
  'a campaign that is rebuilt from JSON before every move never differs from its twin (seed %i)',
  (seed) => {
    const [steady, twin] = [createCampaign(), createCampaign()];
    playOpening(steady.world);
    playOpening(twin.world);
    const steps = rollsOf(seed, 160).map((roll) => (world: World) => makeMove(world, roll));
    expect(expectTwins(steady.world, twin.world, () => twin.options, steps)).toBeGreaterThan(200);
  },
);
