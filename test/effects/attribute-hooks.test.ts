import { expect, test } from 'vitest';
import type { AttributeChange } from 'xstate-abilities';
import { add, arena, held } from './arena.js';

test('beforeBaseChange is told of the base, and beforeChange and afterChange of the current value', () => {
  const log: string[] = [];
  const note = (hook: string) => (change: AttributeChange) => void log.push(`${hook} ${change.from} ${change.to}`);
  const { asc } = arena({
    x: { base: 100, beforeBaseChange: note('base'), beforeChange: note('before'), afterChange: note('after') },
  });
  asc.applyEffect(held(add(10)));
  log.length = 0;
  asc.setBaseAttribute('x', 50);
  expect(log).toEqual(['base 100 50', 'before 110 60', 'after 110 60']);
});

test('a value that beforeChange itself writes stands', () => {
  const beforeChange = ({ asc, to }: AttributeChange) => void (to === 0 && asc.setBaseAttribute('x', 30));
  const { asc } = arena({ x: { base: 100, beforeChange } });
  asc.setBaseAttribute('x', 0);
  expect([asc.getBaseAttribute('x'), asc.getAttribute('x')]).toEqual([30, 30]);
});

test('an answer of a hook that is not finite is reported, and counts as none', () => {
  const errors: string[] = [];
  const { asc } = arena(
    { x: { base: 100, beforeChange: () => NaN } },
    { onError: (error) => errors.push(String(error)) },
  );
  asc.setBaseAttribute('x', 50);
  expect(asc.getAttribute('x')).toBe(50);
  expect(errors).toEqual([expect.stringContaining('the result of beforeChange')]);
});
