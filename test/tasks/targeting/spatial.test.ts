import { expect, test } from 'vitest';
import { createWorld, type Asc } from 'xstate-abilities';
import { at } from './arena.js';

function worldOf(bodies: Record<string, object | null | undefined>) {
  const world = createWorld();
  for (const [id, avatar] of Object.entries(bodies)) world.createAsc({ id, avatar });
  return world;
}
const ids = (ascs: Asc[]) => ascs.map(({ id }) => id);
const origin = { x: 0, y: 0 };

test('an overlap is nearest first and then by id, whatever the order of creation', () => {
  const bodies = Object.entries({ b: at(0, 2), far: at(3, 4), a: at(-2), near: at(1), out: at(5.001) });
  for (const order of [bodies, [...bodies].reverse()])
    expect(ids(worldOf(Object.fromEntries(order)).spatial.overlap(origin, 5))).toEqual(['near', 'a', 'b', 'far']);
});

test('an overlap counts a radius and a height, puts no position at the origin, and skips a null avatar', () => {
  const { spatial } = worldOf({
    big: at(7, 0, { radius: 2 }),
    high: { position: { x: 0, y: 0, z: 6 } },
    nowhere: undefined,
    bodiless: null,
  });
  expect(ids(spatial.overlap(origin, 5))).toEqual(['nowhere', 'big']);
});

test('a ray reports where it enters each body, in that order', () => {
  const { spatial } = worldOf({
    small: at(5, 0, { radius: 0.5 }),
    large: at(8, 3, { radius: 5 }),
    around: at(-1, 0, { radius: 2 }),
    behind: at(-3, 0, { radius: 1 }),
    beside: at(2, 2, { radius: 1 }),
    beyond: at(12, 0, { radius: 1 }),
    point: at(3),
  });
  const hits = spatial.raycast(origin, { x: 10, y: 0 });
  expect(hits.map(({ asc, point }) => [asc!.id, point])).toEqual([
    ['around', origin],
    ['large', { x: 4, y: 0 }],
    ['small', { x: 4.5, y: 0 }],
  ]);
  expect(hits[2]!.normal).toEqual({ x: -1, y: 0 });
});

test("the aim is the avatar's aim, or its position plus its facing, or one step along x", () => {
  const world = worldOf({
    a: at(1, 1, { aim: { x: 9, y: 9 } }),
    b: at(1, 1, { facing: { x: 0, y: -1 } }),
    c: at(1, 1),
  });
  expect(world.getAscs().map(world.spatial.aimOf)).toEqual([
    { x: 9, y: 9 },
    { x: 1, y: 0 },
    { x: 2, y: 1 },
  ]);
});

test('the ground is the plane where z is 0, and a flat point stays flat', () => {
  const { ground } = createWorld().spatial;
  expect([ground({ x: 1, y: 2, z: 3 }), ground({ x: 1, y: 2 })]).toStrictEqual([
    { x: 1, y: 2, z: 0 },
    { x: 1, y: 2 },
  ]);
});

test("a game's own method keeps its this, and the default methods build on it", () => {
  class Engine {
    places: Record<string, number> = { a: 9, b: 1 };
    positionOf({ id }: Asc) {
      return { x: this.places[id]!, y: 0 };
    }
  }
  const world = createWorld({ spatial: new Engine() });
  for (const id of ['a', 'b']) world.createAsc({ id });
  expect(ids(world.spatial.overlap(origin, 2))).toEqual(['b']);
});

test('geometry that is misspelt or not a function is refused', () => {
  expect(() => createWorld({ spatial: { overlaps: () => [] } as never })).toThrow('spatial has none of positionOf,');
  expect(() => createWorld({ spatial: { ground: 0 } as never })).toThrow('spatial.ground must be a function, not 0.');
});
