import fc from 'fast-check';
import { expect, test } from 'vitest';
import { actorPlacement, cone, groundTrace, lineTrace, radius, type Targeter } from 'xstate-abilities';
import { actors, aim, at, location, serverTakes, wall } from './arena.js';

const body = (x: number, y = 0) => at(x, y, { radius: 1 });
// On the server the caster faces east, which must not matter.
const bodies = { east: body(5), west: body(-5), westToo: body(-5, 2), edge: body(0, 12), far: body(0, -12.1) };
const hit = (id: unknown, x: number, more = {}) => ({
  kind: 'hit',
  id,
  point: { x, y: 0 },
  normal: { x: 1, y: 0 },
  ...more,
});

const ring = radius({ radius: 10, maxTargets: 2 });
const fan = cone({ range: 10, angle: 60 });
const line = lineTrace({ range: 10 });
const spot = groundTrace({ range: 10 });
const blast = groundTrace({ range: 10, radius: 2 });
const turret = actorPlacement({ range: 10, clearance: 2 });
const all = [ring, fan, line, spot, blast, turret];

test.each<[string, Targeter, unknown]>([
  ['nobody', ring, [actors()]],
  ['a target a tenth beyond the radius', ring, [actors('edge')]],
  ['a target within a wider tolerance', radius({ radius: 10, tolerance: 2 }), [actors('far')]],
  ['two targets that one cone covers', fan, [actors('west', 'westToo')]],
  ['a hit on a body', line, [hit('west', -4)]],
  ['a hit just off a body', line, [hit('west', -3)]],
  ['a miss', line, [location(0, -10)]],
  ['a place a tenth beyond the range', spot, [location(-11)]],
  ['targets around the place', blast, [location(-6), actors('west', 'westToo')]],
  ['a place that a body has only just come near', turret, [location(2.5)]],
])('a server takes %s', (_, targeter, data) => {
  expect(serverTakes(targeter, data, { bodies })).toBe(true);
});

test.each<[string, Targeter, unknown]>([
  ['a target out of range', ring, [actors('far')]],
  ['a target out of range with no tolerance', radius({ radius: 10, tolerance: 0 }), [actors('edge')]],
  ['a target that fails the filter', radius({ radius: 10, filter: { require: ['Foe'] } }), [actors('east')]],
  ['the caster', ring, [actors('me')]],
  ['too many targets', ring, [actors('east', 'west', 'westToo')]],
  ['too many targets over two entries', ring, [actors('east', 'west'), actors('westToo')]],
  ['a repeated id', ring, [actors('east', 'east')]],
  ['an unknown id', ring, [actors('nobody')]],
  ['an id that is not text', ring, [actors(['east'])]],
  ['a foreign kind', ring, [{ kind: 'mine', ids: ['east'] }]],
  ['a point beside the targets', ring, [{ ...actors('east'), point: { x: 99, y: 0 } }]],
  ['targets on opposite sides of a cone', fan, [actors('east', 'west')]],
  ['a hit far from its body', line, [hit('west', 4)]],
  ['a hit on the caster', line, [hit('me', 0)]],
  ['a hit out of range', line, [hit(undefined, 11.1)]],
  ['further ids on a hit', line, [hit('west', -4, { ids: ['far'] })]],
  ['a huge normal', line, [hit('west', -4, { normal: { x: 1e308, y: 0 } })]],
  ['an id on a miss', line, [{ ...location(1), id: 'far' }]],
  ['a line that starts elsewhere', line, [{ ...location(1), from: { x: 2, y: 0 } }]],
  ['a place out of range', spot, [location(11.1)]],
  ['a place that is not finite', spot, [location(NaN)]],
  ['a place given as text', spot, [location('1' as never)]],
  ['a place in the air', spot, [{ ...location(1), to: { x: 1, y: 0, z: 3 } }]],
  ['targets that were not asked for', spot, [location(5), actors('east')]],
  ['targets far from the place', blast, [location(-6), actors('east')]],
  ['a place that is taken', turret, [location(4)]],
])('a server refuses %s', (_, targeter, data) => {
  expect(serverTakes(targeter, data, { bodies })).toBe(false);
});

test('a server takes a shot at a wall, but neither a shot nor a place beyond it', () => {
  const arena = { bodies, spatial: wall };
  expect(serverTakes(line, [hit(undefined, 3)], arena)).toBe(true);
  expect(serverTakes(line, [hit('east', 5)], arena)).toBe(false);
  expect([3, 8].map((x) => serverTakes(spot, [location(x)], arena))).toEqual([true, false]);
});

test('whatever an honest client produces is taken by a server that does not know its aim', () => {
  const coordinate = fc.integer({ min: -120, max: 120 }).map((n) => n / 10);
  const point = fc.record({ x: coordinate, y: coordinate, z: coordinate }, { requiredKeys: ['x', 'y'] });
  const crowd = fc.array(fc.record({ position: point, radius: fc.constantFrom(0, 1, 4) }), { maxLength: 8 });
  let produced = 0;
  fc.assert(
    fc.property(fc.constantFrom(...all), point, point, crowd, (targeter, position, aimed, others) => {
      const bodies = Object.fromEntries(others.map((other, n) => [`n${n}`, other]));
      const { data } = aim(targeter, { bodies: { ...bodies, me: { position, aim: aimed } } });
      if (data) produced++;
      return !data || serverTakes(targeter, data, { bodies: { ...bodies, me: { position } } });
    }),
    { seed: 1, numRuns: 400 },
  );
  expect(produced).toBeGreaterThan(300);
});

test('an entry with any field spoilt is refused without an error', () => {
  const junk = [null, true, 'text', Infinity, [[]], {}, { x: 1 }, { x: null, y: 0 }, { x: 0, y: 0, z: 'up' }];
  const good: [Targeter, object][] = [
    [ring, actors('east')],
    [fan, actors('east')],
    [line, hit('west', -4)],
    [spot, location(1)],
    [turret, location(1)],
  ];
  for (const [targeter, entry] of good) {
    expect(serverTakes(targeter, [entry], { bodies })).toBe(true);
    const spoilt = Object.keys(entry).flatMap((field) => junk.map((value) => [{ ...entry, [field]: value }]));
    const claims = [[], undefined, ...junk, ...junk.map((value) => [value]), ...spoilt];
    expect(claims.filter((data) => serverTakes(targeter, data, { bodies }))).toEqual([]);
  }
});
