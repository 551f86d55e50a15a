import type { Asc } from '../../api/asc-types.js';
import type { TargetData } from '../../api/target-data.js';
import type { Targeting } from '../../api/targeting-types.js';
import { direction, distance } from '../../spatial/vector.js';
import { casterAt } from '../targeting/aiming.js';
import { radians, type ConeParams } from '../targeting/cone.js';
import { claimedActors, isFlat, toleranceOf } from './claims.js';
import { someHeadingFits, type Bound } from './headings.js';

/** The aims that could have had a target inside the cone, or outside it, if it was up to `tolerance` from where it is. */
function aimsWith(
  targeting: Targeting<ConeParams>,
  target: Asc,
  where: 'inside' | 'outside',
  tolerance: number,
): Bound {
  const [from, at] = [casterAt(targeting), targeting.spatial.positionOf(target)];
  const away = distance(from, at);
  const play = away > tolerance ? Math.asin(tolerance / away) : Math.PI;
  const half = radians(targeting.params.angle) / 2;
  return where === 'inside'
    ? { axis: direction(from, at), angle: half + play }
    : { axis: direction(at, from), angle: Math.PI - half + play };
}

export function validateCone(targeting: Targeting<ConeParams>, data: TargetData): boolean {
  const { range } = targeting.params;
  const tolerance = toleranceOf(targeting, range);
  const claim = claimedActors(targeting, data[0], casterAt(targeting), range, tolerance);
  if (data.length !== 1 || !claim) return false;
  const { named, passedOver } = claim;
  if (targeting.params.angle === 360) return passedOver.length === 0;
  const bounds = [
    ...named.map((target) => aimsWith(targeting, target, 'inside', tolerance)),
    ...passedOver.map((target) => aimsWith(targeting, target, 'outside', tolerance)),
  ];
  return someHeadingFits(bounds, isFlat(targeting, ...bounds.map(({ axis }) => axis))) || targeting.refuse('missed');
}
