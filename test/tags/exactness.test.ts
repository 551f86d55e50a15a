import { expect, test } from 'vitest';
import { createTagContainer, createWorld } from 'xstate-abilities';

test('an exact hasAll does not take a child for its parent', () => {
  const tags = createTagContainer(['Status.Burning', 'Armed']);
  expect(tags.hasAll(['Armed', 'Status'])).toBe(true);
  expect(tags.hasAll(['Armed', 'Status'], { exact: true })).toBe(false);
  expect(tags.hasAll(['Armed', 'Status.Burning'], { exact: true })).toBe(true);
});

test("a query's exact covers its own tags, and not those of the queries inside it", () => {
  const tags = createTagContainer(['Status.Burning']);
  expect(tags.matches({ exact: true, all: ['Status'] })).toBe(false);
  expect(tags.matches({ exact: true, all: [{ any: ['Status'] }] })).toBe(true);
});

test('getTags no longer lists a tag whose counts all went at once', () => {
  const asc = createWorld().createAsc();
  asc.addTag('Combo', { count: 3 });
  expect(asc.getTags().names).toEqual(['Combo']);
  asc.removeTag('Combo', { count: 3 });
  expect(asc.getTags().names).toEqual([]);
});
