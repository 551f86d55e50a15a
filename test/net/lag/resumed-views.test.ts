import { expect, test } from 'vitest';
import { defineAbility, defineProjectile, launchProjectile, setupAbility } from 'xstate-abilities';
import { createStage } from '../stage.js';

/** How long ago the bodies stood that a projectile meets, when a timer launches it after its client has come back. */
function lagOfLaunch(delay: number, starter: 'client' | 'server'): number[] {
  const dart = defineProjectile({ id: 'dart', speed: 20, range: 2 });
  const fuse = defineAbility({
    id: 'fuse',
    netExecution: starter === 'client' ? 'localPredicted' : 'serverInitiated',
    machine: setupAbility({}).createMachine({
      after: {
        [delay]: { actions: ({ context }) => void launchProjectile(context.ability, dart, { to: { x: 2, y: 0 } }) },
      },
    }),
  });
  const lags = new Set<number>();
  const { world, join, run } = createStage([dart, fuse], {
    rewind: 1000,
    pastView(time) {
      lags.add(world.now - time);
      return { positionOf: () => ({ x: 9, y: 9 }) };
    },
  });
  const hero = world.createAsc({ id: 'hero' });
  hero.giveAbility(fuse);
  const first = join(['hero'], { accept: { grace: 5000 }, connect: { viewDelay: 100 } });
  run(1000);
  (starter === 'client' ? first.asc('hero') : hero).tryActivateAbility(fuse);
  run(200);
  first.link.disconnect();
  join(['hero'], { world: first.world, link: { latency: 100 }, connect: { viewDelay: 300 } });
  run(delay + 200);
  return [...lags];
}

test("a projectile that a resumed cast's timer launches is rewound by the new connection's lag", () => {
  // The view delay of 300, and a round trip that is one step short of 200. A flight also looks a step ahead.
  expect(lagOfLaunch(2000, 'client')).toEqual([490, 480]);
});

test('a cast that the server began is not rewound for having been resumed', () => {
  expect(lagOfLaunch(2000, 'server')).toEqual([]);
});
