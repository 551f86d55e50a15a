import { expect, test } from 'vitest';
import type { Asc } from 'xstate-abilities';
import { createInjection } from './injection.js';

test('a throw or a bad number at every place where a game is called leaves nothing half applied', () => {
  expect(createInjection(1)(3000).missed).toEqual([]);
});

test('a run that is too short names the places that it never hit', () => {
  expect(createInjection(1)(1).missed).toContain('a throw from task.resume');
});

test.each<[string, (asc: Asc) => void, string]>([
  ['a tag', (asc) => asc.addTag('State.Stray'), 'that threw'],
  ['a block', (asc) => asc.blockAbilitiesWithTags(['Stray']), 'blocks, against their holders'],
  ['half an effect', (asc) => asc.setBaseAttribute('left', 1e9), 'the two halves of an effect'],
])('the checks catch a failed call that leaves %s behind', (_, plant, check) => {
  const cause = expect.objectContaining({ message: expect.stringContaining(check) });
  expect(() => createInjection(1, plant)(3000)).toThrow(expect.objectContaining({ cause }));
});
