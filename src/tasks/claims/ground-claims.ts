import type { TargetData, Vector } from '../../api/target-data.js';
import type { Targeting } from '../../api/targeting-types.js';
import { distance } from '../../spatial/vector.js';
import type { ActorPlacementParams } from '../targeting/actor-placement.js';
import { targetsNear } from '../targeting/aiming.js';
import type { GroundTraceParams } from '../targeting/ground-trace.js';
import { reaches, type GroundAiming } from '../targeting/ground.js';
import { claimedActors, claimedPlace, toleranceOf } from './claims.js';

/** Where a `location` entry leads, if that is on the ground and in range. */
function claimedGround(targeting: Targeting<GroundAiming>, target: unknown): Vector | undefined {
  const tolerance = toleranceOf(targeting, targeting.params.range);
  const place = claimedPlace(targeting, target, tolerance);
  const ground = place && reaches(targeting, place, tolerance) && targeting.spatial.ground(place);
  return ground && distance(ground, place) <= tolerance ? place : undefined;
}

export function validateGroundTrace(targeting: Targeting<GroundTraceParams>, data: TargetData): boolean {
  const { range, radius } = targeting.params;
  const place = claimedGround(targeting, data[0]);
  if (!place) return false;
  if (radius === undefined) return data.length === 1;
  const claim = claimedActors(targeting, data[1], place, radius, toleranceOf(targeting, range));
  return data.length === 2 && claim?.passedOver.length === 0;
}

export function validateActorPlacement(targeting: Targeting<ActorPlacementParams>, data: TargetData): boolean {
  const { range, clearance = 0 } = targeting.params;
  const place = data.length === 1 && claimedGround(targeting, data[0]);
  // A body may have stepped in since the client looked.
  const needed = Math.max(0, clearance - toleranceOf(targeting, range));
  return !!place && targetsNear(targeting, place, needed).length === 0;
}
