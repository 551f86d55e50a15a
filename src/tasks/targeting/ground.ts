import type { Vector } from '../../api/target-data.js';
import type { Targeting } from '../../api/targeting-types.js';
import { add, copyOf, direction, distance, epsilon } from '../../spatial/vector.js';
import { inSight, toleranceOf } from '../claims/claims.js';
import { casterAt, type Aiming } from './aiming.js';

export interface GroundAiming extends Aiming {
  /** An aim beyond it is pulled in. */
  readonly range: number;
}

/**
 * In range and in sight, either straight from the caster or on the level. So its height costs no range, and a low wall
 * hides nothing. A client holds itself to the same rule as its server.
 */
export function reaches(targeting: Targeting<GroundAiming>, place: Vector, extraRange: number): boolean {
  const { range } = targeting.params;
  const from = casterAt(targeting);
  const level = add(place, add(from, targeting.spatial.ground(from) ?? from, -1));
  return [place, level].some(
    (point) => distance(from, point) <= range + extraRange && inSight(targeting, point, toleranceOf(targeting, range)),
  );
}

/** Follows the aim until the range or scenery stops it, then drops to the ground. */
export function aimAtGround(targeting: Targeting<GroundAiming>): { place: Vector; valid: boolean } {
  const { spatial } = targeting;
  const { range } = targeting.params;
  const from = casterAt(targeting);
  const aim = spatial.aimOf(targeting.asc);
  const end = distance(from, aim) > range ? add(from, direction(from, aim), range) : aim;
  const reached = spatial.raycast(from, end).find(({ asc }) => !asc)?.point ?? end;
  const ground = spatial.ground(reached);
  return { place: copyOf(ground ?? reached), valid: !!ground && reaches(targeting, ground, epsilon) };
}
