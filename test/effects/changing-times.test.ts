import { expect, test } from 'vitest';
import { add, arena, effect, lasting, timesOf } from './arena.js';

test('stacks that run out one by one each last as long as the newest application', () => {
  const { world, asc } = arena();
  const bleed = effect({ duration: { setByCaller: 'ms' }, stacking: { by: 'target', expiration: 'removeOne' } });
  const removed = timesOf(asc, 'effect.removed');
  asc.applyEffect(bleed, { setByCaller: { ms: 10 } });
  asc.applyEffect(bleed, { setByCaller: { ms: 30 } });
  world.tick(100);
  expect(removed).toEqual([60]);
});

test('a stack that never resets its period keeps the tick that is due, and counts a new period from there', () => {
  const { world, asc } = arena();
  const poison = lasting({
    period: { setByCaller: 'ms' },
    modifiers: [add(-1)],
    stacking: { by: 'target', period: 'never' },
  });
  const ticks = timesOf(asc, 'attribute.changed');
  asc.applyEffect(poison, { setByCaller: { ms: 10 } });
  world.tick(15);
  asc.applyEffect(poison, { setByCaller: { ms: 4 } });
  world.tick(13);
  expect(ticks).toEqual([10, 20, 24, 28]);
});

test("an effect's duration grows to hold a longer remaining time, and does not shrink with a shorter one", () => {
  const { asc } = arena();
  const handle = asc.applyEffect(effect({ duration: 10 })).handle!;
  asc.updateEffect(handle, { remaining: 25 });
  expect(asc.getEffect(handle)).toMatchObject({ duration: 25, remaining: 25 });
  asc.updateEffect(handle, { remaining: 5 });
  expect(asc.getEffect(handle)).toMatchObject({ duration: 25, remaining: 5 });
});

test('a refreshed effect expires after one that was already due at the same moment', () => {
  const { world, asc } = arena();
  const refreshed = effect({ id: 'refreshed', duration: 10, stacking: { by: 'target' } });
  const removed: string[] = [];
  asc.on('effect.removed', (event) => removed.push(`${event.effect.id} at ${world.now}`));
  asc.applyEffect(refreshed);
  world.tick(5);
  asc.applyEffect(effect({ id: 'other', duration: 10 }));
  asc.applyEffect(refreshed);
  world.tick(10);
  expect(removed).toEqual(['other at 15', 'refreshed at 15']);
});
