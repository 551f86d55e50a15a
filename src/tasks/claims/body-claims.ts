import type { TargetData } from '../../api/target-data.js';
import type { Targeting } from '../../api/targeting-types.js';
import { casterAt } from '../targeting/aiming.js';
import type { RadiusParams } from '../targeting/radius.js';
import type { UnitTargetParams } from '../targeting/unit-target.js';
import { claimedActors, toleranceOf } from './claims.js';

export function validateRadius(targeting: Targeting<RadiusParams>, data: TargetData): boolean {
  const reach = targeting.params.radius;
  const claim = claimedActors(targeting, data[0], casterAt(targeting), reach, toleranceOf(targeting, reach));
  return data.length === 1 && claim?.passedOver.length === 0;
}

export function validateUnitTarget(targeting: Targeting<UnitTargetParams>, data: TargetData): boolean {
  const { range } = targeting.params;
  const claim = claimedActors(targeting, data[0], casterAt(targeting), range, toleranceOf(targeting, range));
  return data.length === 1 && claim?.named.length === 1;
}
