import { expect, test } from 'vitest';
import { arena } from './arena.js';

test('an attribute stays at its minimum when its maximum falls below that', () => {
  const { asc } = arena({ cap: 100, x: { base: 50, min: 10, max: 'cap' } });
  asc.setBaseAttribute('cap', 5);
  expect([asc.getBaseAttribute('x'), asc.getAttribute('x')]).toEqual([10, 10]);
  asc.setBaseAttribute('x', 80);
  expect([asc.getBaseAttribute('x'), asc.getAttribute('x')]).toEqual([10, 10]);
});
