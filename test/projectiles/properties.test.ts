import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld, indexSpatial, type Vector, type World } from 'xstate-abilities';
import { createRange, wallAt } from './range.js';

// Quarters make ties and exact grazes common.
const coordinate = fc.oneof(
  fc.integer({ min: -40, max: 40 }).map((n) => n / 4),
  fc.double({ min: -10, max: 10, noNaN: true }),
);
const flat = fc.record({ x: coordinate, y: coordinate });
const points = fc.constantFrom<fc.Arbitrary<Vector>>(
  flat,
  fc.record({ x: coordinate, y: coordinate, z: coordinate }),
  fc.record({ x: coordinate, y: fc.constant(0), z: coordinate }),
);
const size = fc.constantFrom(0, 0.25, 0.5, 1, 3);

test('the index and the scan give the same answers in the same order, whatever happens to the bodies', () => {
  const steps = points.chain((point) =>
    fc.array(
      fc.record({
        kind: fc.constantFrom(
          'add',
          'add',
          'add',
          'add',
          'move',
          'destroy',
          'avatar',
          'noAvatar',
          'walk',
          'refresh',
          'lose',
        ),
        which: fc.nat(),
        at: point,
        to: point,
        radius: size,
      }),
      { minLength: 40, maxLength: 90 },
    ),
  );
  let found = 0;
  fc.assert(
    fc.property(steps, (script) => {
      const [scanned, indexed] = [createWorld(), createWorld()];
      const index = indexSpatial(indexed);
      for (const { kind, which, at, to, radius } of script) {
        const play = (world: World) => {
          const all = world.getAscs();
          const asc = all[which % all.length];
          if (kind === 'add' || !asc) world.createAsc({ avatar: { position: at, radius } });
          else if (kind === 'move') world.spatial.move(asc, at);
          else if (kind === 'destroy') asc.destroy();
          else if (kind === 'avatar' || kind === 'noAvatar')
            asc.initAbilityActorInfo({ avatar: kind === 'avatar' ? { position: at, radius } : null });
          else {
            Object.assign(asc.avatar ?? {}, { position: kind === 'lose' ? { x: NaN, y: 0 } : at });
            if (kind === 'refresh') index.refresh();
            else world.tick(16);
          }
          return [
            world.spatial.overlap(to, which % 16 === 0 ? Infinity : radius * 3).map(({ id }) => id),
            world.spatial.raycast(to, at).map((hit) => ({ ...hit, asc: hit.asc!.id })),
          ];
        };
        const expected = play(scanned);
        expect(play(indexed)).toEqual(expected);
        found += expected.flat().length;
      }
    }),
    { seed: 1, numRuns: 60 },
  );
  expect(found).toBeGreaterThan(3000);
});

test('hits on still bodies depend neither on the length of the ticks nor on the index', () => {
  const scene = points.chain((point) =>
    fc.record({
      bodies: fc.array(fc.record({ position: point, radius: size }), { minLength: 5, maxLength: 20 }),
      aims: fc.array(point, { minLength: 1, maxLength: 12 }),
      speed: fc.constantFrom(13, 20, 333.3),
      radius: size,
      maxHits: fc.integer({ min: 2, max: 5 }),
      bounce: fc.constantFrom(undefined, { range: 4 }),
      wall: fc.boolean(),
      step: fc.constantFrom(7, 16, 1000 / 60, 100, 333),
    }),
  );
  let hits = 0;
  fc.assert(
    fc.property(scene, ({ bodies, aims, wall, step, ...config }) => {
      const play = (tick: number, indexed: boolean) => {
        const { world, launch, run, log } = createRange(
          config,
          { ...bodies } as never,
          wall ? { spatial: wallAt(6.1) } : {},
        );
        if (indexed) indexSpatial(world);
        for (const aim of aims) launch(aim);
        run(5000, tick);
        return log;
      };
      const expected = play(5000, false);
      expect(play(step, false)).toEqual(expected);
      expect(play(step, true)).toEqual(expected);
      hits += expected.length - aims.length;
    }),
    { seed: 2, numRuns: 100 },
  );
  expect(hits).toBeGreaterThan(500);
});
