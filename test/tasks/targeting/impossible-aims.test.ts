import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cone, groundTrace, lineTrace, radius, type Targeter, type Vector } from 'xstate-abilities';
import { actors, aim, at, location, serverTakes } from './arena.js';

type Bodies = Record<string, object>;
const named = (points: Vector[]): Bodies => Object.fromEntries(points.map((position, n) => [`n${n}`, { position }]));
const ring = (count: number, more = {}) =>
  named(
    Array.from({ length: count }, (_, n) => ({
      x: 8 * Math.cos((2 * Math.PI * n) / count),
      y: 8 * Math.sin((2 * Math.PI * n) / count),
      ...more,
    })),
  );
const tetrahedron = named(
  [
    [4, 4, 4],
    [4, -4, -4],
    [-4, 4, -4],
    [-4, -4, 4],
  ].map(([x, y, z]) => ({ x: x!, y: y!, z })),
);
const axes = named([
  { x: 8, y: 0, z: 0 },
  { x: 0, y: 8, z: 0 },
  { x: 0, y: 0, z: 8 },
]);

test.each<[string, number, Bodies, boolean]>([
  ['twelve all round', 180, ring(12), false],
  ['twelve all round', 270, ring(12), false],
  ['twelve all round', 330, ring(12), true],
  ['three all round', 120, ring(3), false],
  ['three all round', 240, ring(3), true],
  ['a ring in 3D, as from an aim straight up', 180, ring(12, { z: 0 }), true],
  ['the corners of a tetrahedron', 180, tetrahedron, false],
  ['one straight along y in 3D', 30, named([{ x: 0, y: 8, z: 0 }]), true],
  ['one above and one below', 90, named([8, -8].map((z) => ({ x: 0, y: 0, z }))), false],
  ['one on each axis', 90, axes, false],
  ['one on each axis', 110, axes, true],
])('a claim of %s in a cone of %i degrees is judged by whether one aim fits', (_, angle, bodies, taken) => {
  expect(serverTakes(cone({ range: 10, angle }), [actors(...Object.keys(bodies))], { bodies })).toBe(taken);
});

test('a target just behind the caster, within the tolerance, fits any aim of a cone', () => {
  const bodies = { behind: at(-0.1), left: at(8, 2.5), right: at(8, -2.5) };
  const narrow = cone({ range: 10, angle: 30, tolerance: 1 });
  expect(serverTakes(narrow, [actors('behind', 'left', 'right')], { bodies })).toBe(true);
});

const row = { near: at(2), far: at(8), aside: at(0, 8) };

test.each<[string, Targeter, unknown[], boolean]>([
  ['the nearest', radius({ radius: 10, maxTargets: 1 }), [actors('near')], true],
  ['a far one in place of the nearest', radius({ radius: 10, maxTargets: 1 }), [actors('far')], false],
  ['the farthest first', radius({ radius: 10 }), [actors('far', 'near')], false],
  ['two equally far in either order', radius({ radius: 10 }), [actors('near', 'far', 'aside')], true],
  ["a far one at a cone's edge", cone({ range: 10, angle: 60, maxTargets: 1 }), [actors('far')], true],
  [
    'a far one in a cone that points away from the nearest',
    cone({ range: 10, angle: 60, maxTargets: 1, tolerance: 0 }),
    [actors('aside')],
    true,
  ],
  [
    'a far one in a cone that cannot miss the nearest',
    cone({ range: 10, angle: 360, maxTargets: 1, tolerance: 0 }),
    [actors('far')],
    false,
  ],
  ['a far one from a place', groundTrace({ range: 10, radius: 9, maxTargets: 1 }), [location(2), actors('far')], false],
])('a claim of %s is judged by what is nearest', (_, targeter, data, taken) => {
  expect(serverTakes(targeter, data, { bodies: row })).toBe(taken);
});

const hit = (id: string | undefined, x: number, more = {}) => ({
  kind: 'hit',
  id,
  point: { x, y: 0, ...more },
  normal: { x: -1, y: 0 },
});
const small = at(15, 0, { radius: 0.5 });
const big = at(5, 0, { radius: 3 });

test.each<[string, Bodies, unknown, boolean]>([
  ['a hit behind a larger body', { big, small }, hit('small', 14.5), false],
  ['the same in 3D', { big, small }, hit('small', 14.5, { z: 0 }), false],
  [
    'a hit past a body that may just have stepped in',
    { big: at(5, 1.5, { radius: 3 }), small },
    hit('small', 14.5),
    true,
  ],
  [
    'a hit past one that may have come from above',
    { big: { radius: 3, position: { x: 5, y: 0, z: 1.5 } }, small },
    hit('small', 14.5, { z: 0 }),
    true,
  ],
  ['a hit on the far side of a body', { big }, hit('big', 8), false],
  ['a hit on something with no body', { ghost: at(5) }, hit('ghost', 5), false],
  ['a hit on scenery that is not there', {}, hit(undefined, 5), false],
  ['a miss through a body', { big }, location(20), false],
  ['a miss that stops short', {}, location(5), false],
])('a claim of %s is judged by what the shot would meet first', (_, bodies, entry, taken) => {
  expect(serverTakes(lineTrace({ range: 20 }), [entry], { bodies })).toBe(taken);
});

test.each([1.06, -1.06])('a body at y = %d that may have come in diagonally shields nobody', (y) => {
  const taken = (radius: number) =>
    serverTakes(lineTrace({ range: 20, tolerance: 1 }), [hit('small', 14.5, { z: 0 })], {
      bodies: { big: { radius, position: { x: 5, y, z: 1.06 } }, small },
    });
  expect([taken(2.4), taken(2.6)]).toEqual([true, false]);
});

test('a body that the filter leaves out shields nobody', () => {
  const bodies = { me: at(0, 0, { radius: 9 }), small };
  expect(serverTakes(lineTrace({ range: 20 }), [hit('small', 14.5)], { bodies })).toBe(true);
});

test.each([2, 3])(
  'an honest aim in %iD is taken, also after every body has moved within the tolerance',
  (dimensions) => {
    const vector = (limit: number) => {
      const n = fc.integer({ min: -100, max: 100 }).map((value) => (value * limit) / 100);
      return fc.record(dimensions === 2 ? { x: n, y: n } : { x: n, y: n, z: n }) as fc.Arbitrary<Vector>;
    };
    const crowd = fc.array(fc.record({ position: vector(9), step: vector(0.57), radius: fc.constantFrom(0, 1, 3) }), {
      maxLength: 10,
    });
    const options = fc.record({
      angle: fc.constantFrom(0, 30, 120, 180, 250, 360),
      maxTargets: fc.constantFrom(1, 3, 99),
    });
    fc.assert(
      fc.property(
        fc.nat(2),
        options,
        fc.constantFrom(0, 1),
        vector(9),
        crowd,
        (kind, { angle, maxTargets }, tolerance, aimed, others) => {
          const targeter = [
            cone({ range: 10, angle, maxTargets, tolerance }),
            radius({ radius: 10, maxTargets, tolerance }),
            lineTrace({ range: 10, tolerance }),
          ][kind]!;
          const bodiesAfter = (steps: number) =>
            Object.fromEntries(
              others.map(({ position: { x, y, z }, step, radius: size }, n) => [
                `n${n}`,
                {
                  radius: size,
                  position: {
                    x: x + step.x * steps,
                    y: y + step.y * steps,
                    ...(z !== undefined && { z: z + step.z! * steps }),
                  },
                },
              ]),
            );
          const { data } = aim(targeter, { bodies: { ...bodiesAfter(0), me: at(0, 0, { aim: aimed }) } });
          return serverTakes(targeter, data, { bodies: bodiesAfter(tolerance) });
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  },
);
