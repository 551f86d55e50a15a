import { expect, test } from 'vitest';
import { add, arena, effect, timesOf } from '../effects/arena.js';

test.each([60, 30, 7, 1])('%i equal ticks reach a 1000 ms deadline on the last one', (steps) => {
  const { world, asc } = arena();
  const removed = timesOf(asc, 'effect.removed');
  asc.applyEffect(effect({ duration: 1000 }));
  for (let i = 1; i < steps; i++) world.tick(1000 / steps);
  expect(removed).toEqual([]);
  world.tick(1000 / steps);
  expect([removed, world.now]).toEqual([[1000], 1000]);
});

test('timers fire at their own deadlines, and ties in the order of scheduling', () => {
  const { world, asc } = arena();
  const log: string[] = [];
  asc.on('effect.removed', ({ effect }) => log.push(`${effect.id}@${world.now}`));
  for (const [id, duration] of Object.entries({ a: 30, b: 10, c: 30, d: 20, e: 10 }))
    asc.applyEffect(effect({ id, duration }));
  world.tick(100);
  expect(log).toEqual(['b@10', 'e@10', 'd@20', 'a@30', 'c@30']);
});

test('a fractional period does not drift', () => {
  const { world, asc } = arena({ x: 0 });
  asc.applyEffect(effect({ duration: 100_000, period: 1000 / 3, modifiers: [add(1)] }));
  world.tick(100_000);
  expect(asc.getAttribute('x')).toBe(300);
});

test('a turn-based game ticks by whole turns', () => {
  const { world, asc } = arena();
  asc.applyEffect(effect({ duration: 3, period: 1, modifiers: [add(-10)] }));
  expect([1, 2, 3, 4].map(() => (world.tick(1), asc.getAttribute('x')))).toEqual([90, 80, 70, 70]);
});

test.each([-1, Infinity, NaN])('a step of %d throws and moves nothing', (step) => {
  const { world } = arena();
  expect(() => world.tick(step)).toThrow(`tick: the step must be a finite number, 0 or more, not ${step}.`);
  expect(world.now).toBe(0);
});

test('a tick from inside a tick throws, and the outer one finishes', () => {
  const { world, asc } = arena();
  asc.on('effect.removed', () => world.tick(1));
  asc.applyEffect(effect({ duration: 5 }));
  expect(() => world.tick(10)).toThrow('cannot be called from inside a tick');
  expect(world.now).toBe(10);
});
