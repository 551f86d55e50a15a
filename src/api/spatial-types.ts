import type { Json } from '../validation/json.js';
import type { Asc } from './asc-types.js';
import type { Vector } from './target-data.js';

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
  /** The size of its body, which is a sphere. Default: the avatar's `radius`, or 0. */
  radiusOf?(asc: Asc): number;
  /** The point that it aims at. Default: the avatar's `aim`, or else its position plus its `facing`, which defaults to +x. */
  aimOf(asc: Asc): Vector;
  /** The ASCs whose bodies touch a sphere. Default: by `radiusOf`, nearest first, and by id when equally near. */
  overlap(center: Vector, radius: number): Asc[];
  /** Everything that a segment enters, nearest first. Default: the bodies with a radius above 0, by id when equally near. */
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

/** A result of `indexSpatial`. */
export interface SpatialIndex {
  /** Has the next query read every position again. It is for a game that moves avatars by itself between two queries. */
  refresh(): void;
}
