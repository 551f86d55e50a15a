import { expect, test } from 'vitest';
import { createWorld } from 'xstate-abilities';
import { worldStateOf } from '../../src/world/create-world.js';

test('a name past the limit is an error that names the cure, and the world goes on with those that it has', () => {
  const world = createWorld();
  const asc = world.createAsc();
  const mark = (index: number) => (asc.addTag(`Marked.mob${index}`), asc.removeTag(`Marked.mob${index}`));
  expect(() => Array.from({ length: 40_000 }, (_, index) => mark(index))).toThrow(
    /"Marked.mob327\d\d" is one more than the 32768 names.*"tagLimit"/,
  );
  expect([
    asc.hasTag('Never.Seen'),
    asc.getTagCount('Marked'),
    asc.explainTag('Never'),
    asc.getTags().has('Nor.This'),
  ]).toEqual([false, 0, [], false]);
  asc.removeTag('Never.Added');
  asc.addTag('marked.MOB7');
  expect([asc.getTags().names, asc.getTagCount('Marked')]).toEqual([['Marked.mob7'], 1]);
  expect((worldStateOf(world, 'the test').find(asc.id)!.tags as any).entries.size).toBeLessThan(100);
});

test('questions do not use up the limit', () => {
  const asc = createWorld({ tagLimit: 5000 }).createAsc();
  for (let index = 0; index < 20_000; index++) asc.hasTag(`Marked.mob${index}`);
  asc.addTag('Marked.mob19999');
  expect(asc.hasTag('Marked.mob19999')).toBe(true);
});

test('a tag list may be longer than the limit', () => {
  const tags = Array.from({ length: 200 }, (_, index) => `Item.n${index}`);
  const asc = createWorld({ tags, tagLimit: 100 }).createAsc();
  for (const tag of tags) asc.addTag(tag);
  expect(asc.getTagCount('Item')).toBe(200);
});
