import type { Vector } from '../../api/target-data.js';
import type { TargeterFactory, Targeting } from '../../api/targeting-types.js';
import { nonNegative, text } from '../../validation/checks.js';
import { aimingParams, casterAt, targetsNear } from './aiming.js';
import { toleranceOf } from './claims.js';
import { createTargeter } from './define-targeter.js';
import { aimAtGround, claimedGround, type GroundAiming } from './ground.js';

interface Params extends GroundAiming {
  /** What is to be placed. The preview carries it, for the game to draw a ghost. */
  readonly actor?: string;
  /** The radius that must be free of bodies that pass the filter. Default 0: the place must not be inside one. */
  readonly clearance?: number;
}

function findPlace(targeting: Targeting<Params>): { place: Vector; valid: boolean } {
  const { place, valid } = aimAtGround(targeting);
  return { place, valid: valid && targetsNear(targeting, place, targeting.params.clearance ?? 0).length === 0 };
}

/**
 * A free place on the ground that the caster aims at, as a `location`. While it is taken there is no valid target.
 *
 * @example
 * const targeter = actorPlacement({ actor: 'turret', range: 10, clearance: 1 });
 */
export const actorPlacement: TargeterFactory<Params> = /* @__PURE__ */ createTargeter<Params>(
  {
    id: 'actorPlacement',
    produce(targeting) {
      const { place, valid } = findPlace(targeting);
      return valid ? [{ kind: 'location', from: casterAt(targeting), to: place }] : undefined;
    },
    preview: (targeting) => ({ ...findPlace(targeting), targets: [] }),
    validate(targeting, data) {
      const { range, clearance = 0 } = targeting.params;
      const place = data.length === 1 && claimedGround(targeting, data[0]);
      // A body may have stepped in since the client looked.
      const needed = Math.max(0, clearance - toleranceOf(targeting, range));
      return !!place && targetsNear(targeting, place, needed).length === 0;
    },
  },
  /* @__PURE__ */ aimingParams({ range: nonNegative, actor: text, clearance: nonNegative }, 'range'),
);
