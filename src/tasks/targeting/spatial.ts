import type { Asc } from '../../asc/asc-types.js';
import type { Vector } from '../../asc/target-data.js';
import { callable, fail } from '../../validation/checks.js';
import type { World } from '../../world/world-types.js';

/** The geometry of a world. A game backs it with its engine. */
export interface Spatial {
  /** Default: the avatar's `position`, or the origin. */
  positionOf(asc: Asc): Vector;
  /** The ASCs whose bodies touch a sphere. Default: by the avatars' `radius`, nearest first, and by id when equally near. */
  overlap(center: Vector, radius: number): Asc[];
}

const origin: Vector = { x: 0, y: 0 };
const bodyOf = (asc: Asc): { position?: Vector; radius?: number } => asc.avatar ?? {};

export function distance(a: Vector, b: Vector): number {
  const [x, y, z] = [a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0)];
  return Math.sqrt(x * x + y * y + z * z);
}

/** The default geometry, with the game's own methods in place of any of its parts. */
export function createSpatial(world: World, given: Partial<Spatial> = {}): Spatial {
  const spatial: Spatial = {
    positionOf: (asc) => bodyOf(asc).position ?? origin,
    overlap: (center, radius) =>
      world
        .getAscs()
        .map((asc) => ({ asc, away: asc.avatar === null ? Infinity : distance(center, spatial.positionOf(asc)) }))
        .filter(({ asc, away }) => away <= radius + (bodyOf(asc).radius ?? 0))
        .sort((a, b) => a.away - b.away || (a.asc.id < b.asc.id ? -1 : 1))
        .map(({ asc }) => asc),
  };
  const names = (Object.keys(spatial) as (keyof Spatial)[]).filter((name) => given[name] !== undefined);
  if (names.length === 0 && Object.keys(given).length > 0)
    fail('createWorld', `spatial has none of ${Object.keys(spatial).join(', ')}.`);
  for (const name of names)
    spatial[name] = (callable(given[name], 'createWorld', `spatial.${name}`) as () => never).bind(given);
  return spatial;
}
