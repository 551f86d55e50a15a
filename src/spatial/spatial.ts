import type { Asc } from '../api/asc-types.js';
import type { Spatial } from '../api/spatial-types.js';
import type { Vector } from '../api/target-data.js';
import type { World } from '../api/world-types.js';
import { callable, fail } from '../validation/checks.js';
import { add, copyOf, direction, distance, dot, forward, origin } from './vector.js';

const bodyOf = (asc: Asc): { position?: Vector; radius?: number; aim?: Vector; facing?: Vector } => asc.avatar ?? {};

/** Passes a question on to the method that answers it. */
type Intercept = (name: string, args: unknown[], answer: (...args: unknown[]) => unknown) => unknown;

/** The default geometry, with the game's own methods in place of any of its parts. Every question goes through `intercept`. */
export function createSpatial(world: World, given: Partial<Spatial> = {}, intercept: Intercept): Spatial {
  /** The bodies that `measure` gives a distance, nearest first. */
  function nearest(measure: (center: Vector, size: number) => number | false): [Asc, number][] {
    const found: [Asc, number][] = [];
    for (const asc of world.getAscs()) {
      const away = asc.avatar !== null && measure(spatial.positionOf(asc), bodyOf(asc).radius ?? 0);
      if (away !== false) found.push([asc, away]);
    }
    return found.sort((a, b) => a[1] - b[1] || (a[0].id < b[0].id ? -1 : 1));
  }

  const spatial: Spatial = {
    positionOf: (asc) => bodyOf(asc).position ?? origin,
    aimOf: (asc) => bodyOf(asc).aim ?? add(spatial.positionOf(asc), bodyOf(asc).facing ?? forward),
    overlap: (center, radius) =>
      nearest((other, size) => {
        const away = distance(center, other);
        return away <= radius + size && away;
      }).map(([asc]) => asc),
    raycast(from, to) {
      const heading = direction(from, to);
      return nearest((center, size) => {
        const offset = add(center, from, -1);
        const ahead = dot(offset, heading);
        // Half the chord. It is NaN for a miss, which fails both comparisons.
        const half = Math.sqrt(size * size - dot(offset, offset) + ahead * ahead);
        return size > 0 && ahead + half >= 0 && ahead - half <= distance(from, to) && Math.max(0, ahead - half);
      }).map(([asc, away]) => {
        const point = add(from, heading, away);
        return { asc, point, normal: direction(spatial.positionOf(asc), point) };
      });
    },
    ground: ({ x, y, z }) => (z === undefined ? { x, y } : { x, y, z: 0 }),
    move: (asc, to) => void (bodyOf(asc).position = copyOf(to)),
    spawn: () => fail('spawnActor', 'the world has no factory. Give createWorld a spatial.spawn.'),
  };
  const names = (Object.keys(spatial) as (keyof Spatial)[]).filter((name) => given[name] !== undefined);
  if (names.length === 0 && Object.keys(given).length > 0)
    fail('createWorld', `spatial has none of ${Object.keys(spatial).join(', ')}.`);
  for (const [name, standard] of Object.entries(spatial) as [keyof Spatial, () => never][]) {
    const answer = names.includes(name)
      ? (callable(given[name], 'createWorld', `spatial.${name}`) as () => never).bind(given)
      : standard;
    // A spawn calls back into the world, so it is no question: a replay has to run it again.
    spatial[name] = name === 'spawn' ? answer : (...args: unknown[]) => intercept(name, args, answer) as never;
  }
  return spatial;
}
