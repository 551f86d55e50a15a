import { expect, test } from 'vitest';
import type { Modifier } from 'xstate-abilities';
import { add, arena, held, mod } from './arena.js';

test.each<[string, Modifier[], number]>([
  ['the largest subtraction, and every addition', [add(-10), add(-30), add(5), add(5)], 80],
  ['the largest final subtraction', [mod('addFinal', -0.5), mod('addFinal', -20), mod('addFinal', 0.5)], 80.5],
  ['the largest divisor, and every one below 1', [2, 4.5, 0.75, 0.75].map((by) => mod('divideAdditive', by)), 25],
  ['the smallest factor, and every one above 1', [0.5, 0.25, 2, 3].map((by) => mod('multiplyCompound', by)), 150],
  ['one of two equal penalties', [add(-10), add(-10)], 90],
  ['one penalty of each operation', [add(-20), mod('multiplyAdditive', 0.5)], 40],
  ['one penalty in each channel', [add(-20), { ...add(-10), channel: 1 }], 70],
])('strongestPenalty keeps %s', (_, modifiers, value) => {
  const { asc } = arena({ x: { base: 100, filter: 'strongestPenalty' } });
  asc.applyEffect(held(...modifiers));
  expect(asc.getAttribute('x')).toBe(value);
});

test('a filter that throws is reported, and every modifier counts', () => {
  const errors: unknown[] = [];
  const filter = () => {
    throw new Error('no filter');
  };
  const { asc } = arena({ x: { base: 100, filter } }, { onError: (error) => errors.push(error) });
  asc.applyEffect(held(add(1), add(2)));
  expect(asc.getAttribute('x')).toBe(103);
  expect(errors[0]).toEqual(new Error('no filter'));
});
