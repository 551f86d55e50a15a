import { expect, test } from 'vitest';
import { add, arena, effect, lasting, timesOf } from './arena.js';

const ticking = { period: 2, modifiers: [add(1)] };

test.each([
  [{ duration: 6 }, [2, 4, 6]],
  [{ duration: 5 }, [2, 4]],
  [{ duration: 2 }, [2]],
  [{ duration: 4, executeOnApplication: true }, [0, 2, 4]],
])('period 2 with %j ticks at %j', (config, times) => {
  const { world, asc } = arena();
  const ticks = timesOf(asc, 'attribute.changed');
  asc.applyEffect(effect({ ...ticking, ...config }));
  world.tick(20);
  expect([ticks, world.stats().timers]).toEqual([times, 0]);
});

test('a periodic effect holds tags but no modifiers, and each tick runs its executions', () => {
  const { world, asc } = arena();
  asc.applyEffect(
    lasting({ ...ticking, grantedTags: ['A'], executions: [() => [{ attribute: 'x', op: 'add', magnitude: 10 }]] }),
  );
  expect([asc.hasTag('A'), asc.getAttribute('x')]).toEqual([true, 100]);
  world.tick(4);
  expect(asc.getBaseAttribute('x')).toBe(122);
});

test('an endless period catches up in one long tick', () => {
  const { world, asc } = arena({ x: 0 });
  asc.applyEffect(lasting({ period: 1000, modifiers: [add(2)] }));
  world.tick(10_000);
  expect([asc.getAttribute('x'), asc.getEffects().length]).toEqual([20, 1]);
});

test('a further stack does not repeat the tick on application', () => {
  const { asc } = arena();
  const dot = lasting({ ...ticking, executeOnApplication: true, stacking: { by: 'target' } });
  asc.applyEffect(dot);
  asc.applyEffect(dot);
  expect(asc.getAttribute('x')).toBe(101);
});

test.each([
  [undefined, [2, 6]],
  ['reset', [2, 7]],
  ['executeAndReset', [2, 5, 7]],
] as const)('inhibited from 3 to 5 with the policy %s, it ticks at %j', (periodInhibition, times) => {
  const { world, asc } = arena();
  const ticks = timesOf(asc, 'attribute.changed');
  asc.applyEffect(lasting({ ...ticking, periodInhibition, ongoingRequirements: { ignore: ['Off'] } }));
  world.tick(3);
  asc.addTag('Off');
  world.tick(2);
  asc.removeTag('Off');
  world.tick(2);
  expect(ticks).toEqual(times);
});
