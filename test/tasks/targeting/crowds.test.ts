import { expect, test } from 'vitest';
import { actorPlacement, cone, createWorld, groundTrace, radius } from 'xstate-abilities';
import { actors, aim, at, location, serverTakes } from './arena.js';

test.each([
  [6.5, false],
  [7.9, true],
])('a place at 5 that needs a clearance of 3, less the tolerance, with a body at %d is taken: %s', (x, taken) => {
  const targeter = actorPlacement({ range: 10, clearance: 3 });
  expect(serverTakes(targeter, [location(5)], { bodies: { orc: at(x) } })).toBe(taken);
});

test('a placement or a cone with a second entry is refused', () => {
  const arena = { bodies: { orc: at(2) } };
  expect(serverTakes(actorPlacement({ range: 10 }), [location(5), actors('orc')], arena)).toBe(false);
  expect(serverTakes(cone({ range: 10, angle: 90 }), [actors('orc'), actors('orc')], arena)).toBe(false);
});

test('a full list may not skip a body between its nearest and its furthest', () => {
  const [targeter, bodies] = [radius({ radius: 10, maxTargets: 2 }), { near: at(1), middle: at(4), far: at(9) }];
  expect(serverTakes(targeter, [actors('near', 'middle')], { bodies })).toBe(true);
  expect(serverTakes(targeter, [actors('near', 'far')], { bodies })).toBe(false);
});

test.each([
  ['behind the caster', -2, true],
  ['between its two targets', 2, false],
])('a full cone that leaves out a nearer body %s (x = %d) is taken: %s', (_, x, taken) => {
  const targeter = cone({ range: 10, angle: 90, maxTargets: 2, tolerance: 0.1 });
  const bodies = { near: at(x), left: at(8, 4), right: at(8, -4) };
  expect(serverTakes(targeter, [actors('left', 'right')], { bodies })).toBe(taken);
});

test("a cone's angle cannot be negative", () => {
  expect(() => cone({ range: 10, angle: -1 })).toThrow('from 0 to 360 degrees');
});

test('a ground trace with a radius takes two entries, and no third', () => {
  const [targeter, arena] = [groundTrace({ range: 10, radius: 1 }), { bodies: { orc: at(2) } }];
  expect(serverTakes(targeter, [location(5), actors()], arena)).toBe(true);
  expect(serverTakes(targeter, [location(5), actors(), actors('orc')], arena)).toBe(false);
});

test('in three dimensions, a server with no tolerance takes what an honest cone finds in a crowd', () => {
  const dice = createWorld({ seed: 1 });
  const point = () => ({ x: dice.random() * 10 - 5, y: dice.random() * 10 - 5, z: dice.random() * 10 - 5 });
  const targeter = cone({ range: 10, angle: 100, maxTargets: 5, tolerance: 0 });
  for (let round = 0; round < 30; round++) {
    const crowd = Object.fromEntries(Array.from({ length: 40 }, (_, id) => [`orc${id}`, { position: point() }]));
    const facing = (where: object) => ({ bodies: { ...crowd, me: { position: { x: 0, y: 0, z: 0 }, aim: where } } });
    const { data } = aim(targeter, facing(point()));
    expect(serverTakes(targeter, data, facing(point())), `round ${round}`).toBe(true);
  }
});
