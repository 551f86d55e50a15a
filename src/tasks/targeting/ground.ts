import type { Vector } from '../../asc/target-data.js';
import { casterAt, type Aiming } from './aiming.js';
import { claimedPlace, toleranceOf } from './claims.js';
import type { Targeting } from './define-targeter.js';
import { add, copyOf, direction, distance, epsilon } from './vector.js';

export interface GroundAiming extends Aiming {
  /** An aim beyond it is pulled in. */
  readonly range: number;
}

/** Measured from the caster or from the ground under it, so that its height costs no range. */
function inRange(targeting: Targeting<GroundAiming>, place: Vector, tolerance: number): boolean {
  const from = casterAt(targeting);
  const feet = targeting.world.spatial.ground(from) ?? from;
  return Math.min(distance(from, place), distance(feet, place)) <= targeting.params.range + tolerance;
}

/** Follows the aim until the range or scenery stops it, then drops to the ground. */
export function aimAtGround(targeting: Targeting<GroundAiming>): { place: Vector; valid: boolean } {
  const { spatial } = targeting.world;
  const { range } = targeting.params;
  const from = casterAt(targeting);
  const aim = spatial.aimOf(targeting.asc);
  const end = distance(from, aim) > range ? add(from, direction(from, aim), range) : aim;
  const reached = spatial.raycast(from, end).find(({ asc }) => !asc)?.point ?? end;
  const ground = spatial.ground(reached);
  return { place: copyOf(ground ?? reached), valid: !!ground && inRange(targeting, ground, epsilon) };
}

/** Where a `location` entry leads, if that is on the ground and in range. */
export function claimedGround(targeting: Targeting<GroundAiming>, target: unknown): Vector | undefined {
  const tolerance = toleranceOf(targeting, targeting.params.range);
  const place = claimedPlace(targeting, target, tolerance);
  const ground = place && inRange(targeting, place, tolerance) && targeting.world.spatial.ground(place);
  return ground && distance(ground, place) <= tolerance ? place : undefined;
}
