import type { Asc } from '../../asc/asc-types.js';
import type { Vector } from '../../asc/target-data.js';
import { callable, fail } from '../../validation/checks.js';
import type { Json } from '../../validation/json.js';
import type { World } from '../../world/world-types.js';
import { add, copyOf, direction, distance, dot, forward, origin } from './vector.js';

/** Where a ray enters something. Without `asc` it is scenery, which stops every trace. */
export interface RayHit {
  readonly asc?: Asc;
  readonly point: Vector;
  readonly normal: Vector;
}

/** The geometry of a world, in the game's own units. The default reads avatars, and skips an ASC whose avatar is null. */
export interface Spatial {
  /** Default: the avatar's `position`, or the origin. */
  positionOf(asc: Asc): Vector;
  /** The point that it aims at. Default: the avatar's `aim`, or else its position plus its `facing`, which defaults to +x. */
  aimOf(asc: Asc): Vector;
  /** The ASCs whose bodies touch a sphere. Default: by the avatars' `radius`, nearest first, and by id when equally near. */
  overlap(center: Vector, radius: number): Asc[];
  /** Everything that a segment enters, nearest first. Default: the avatars that have a `radius`, by id when equally near. */
  raycast(from: Vector, to: Vector): RayHit[];
  /** The ground under a point, or undefined if there is none. Default: the plane where `z` is 0. */
  ground(point: Vector): Vector | undefined;
  /** Puts a body at a point. Default: gives the avatar a new `position`. */
  move(asc: Asc, to: Vector): void;
  /** The factory behind `spawnActor`. Returns the new thing's id, or undefined to decline. It has no default. */
  spawn(
    actor: string,
    options: { readonly position: Vector; readonly source: Asc; readonly data: Json | undefined },
  ): string | undefined;
}

const bodyOf = (asc: Asc): { position?: Vector; radius?: number; aim?: Vector; facing?: Vector } => asc.avatar ?? {};

/** The default geometry, with the game's own methods in place of any of its parts. */
export function createSpatial(world: World, given: Partial<Spatial> = {}): Spatial {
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
  for (const name of names)
    spatial[name] = (callable(given[name], 'createWorld', `spatial.${name}`) as () => never).bind(given);
  return spatial;
}
