import type { Vector } from '../../api/target-data.js';
import type { TargeterFactory, Targeting } from '../../api/targeting-types.js';
import { nonNegative, text } from '../../validation/checks.js';
import { aimingParams, casterAt, targetsNear } from './aiming.js';
import { createTargeter } from './define-targeter.js';
import { aimAtGround, type GroundAiming } from './ground.js';

export interface ActorPlacementParams extends GroundAiming {
  /** What is to be placed. The preview carries it, for the game to draw a ghost. */
  readonly actor?: string;
  /** The radius that must be free of bodies that pass the filter. Default 0: the place must not be inside one. */
  readonly clearance?: number;
}

function findPlace(targeting: Targeting<ActorPlacementParams>): { place: Vector; valid: boolean } {
  const { place, valid } = aimAtGround(targeting);
  return { place, valid: valid && targetsNear(targeting, place, targeting.params.clearance ?? 0).length === 0 };
}

/**
 * A free place on the ground that the caster aims at, as a `location`. While it is taken there is no valid target.
 *
 * @example
 * const targeter = actorPlacement({ actor: 'turret', range: 10, clearance: 1 });
 */
export const actorPlacement: TargeterFactory<ActorPlacementParams> =
  /* @__PURE__ */ createTargeter<ActorPlacementParams>(
    {
      id: 'actorPlacement',
      produce(targeting) {
        const { place, valid } = findPlace(targeting);
        return valid ? [{ kind: 'location', from: casterAt(targeting), to: place }] : undefined;
      },
      preview: (targeting) => ({ ...findPlace(targeting), targets: [] }),
    },
    /* @__PURE__ */ aimingParams({ range: nonNegative, actor: text, clearance: nonNegative }, 'range'),
  );
