import type { Vector } from '../../api/target-data.js';
import type { TargeterFactory, Targeting } from '../../api/targeting-types.js';
import { count, nonNegative } from '../../validation/checks.js';
import { aimingParams, casterAt, firstIds, targetsNear, type Gathering } from './aiming.js';
import { createTargeter } from './define-targeter.js';
import { aimAtGround, type GroundAiming } from './ground.js';

export interface GroundTraceParams extends GroundAiming, Gathering {
  /** Also finds the targets within this distance of the place. Default: none are looked for. */
  readonly radius?: number;
}

function around(targeting: Targeting<GroundTraceParams>, place: Vector): string[] {
  const { radius } = targeting.params;
  return radius === undefined ? [] : firstIds(targeting, targetsNear(targeting, place, radius));
}

/**
 * The ground that the caster aims at, as a `location`, then with `radius` an `actors` entry. No ground, no valid
 * target.
 *
 * @example
 * const targeter = groundTrace({ range: 20, radius: 4 });
 */
export const groundTrace: TargeterFactory<GroundTraceParams> = /* @__PURE__ */ createTargeter<GroundTraceParams>(
  {
    id: 'groundTrace',
    produce(targeting) {
      const { place, valid } = aimAtGround(targeting);
      if (!valid) return undefined;
      const location = { kind: 'location', from: casterAt(targeting), to: place } as const;
      return targeting.params.radius === undefined
        ? [location]
        : [location, { kind: 'actors', ids: around(targeting, place) }];
    },
    preview(targeting) {
      const { place, valid } = aimAtGround(targeting);
      return { place, targets: valid ? around(targeting, place) : [], valid };
    },
  },
  /* @__PURE__ */ aimingParams({ range: nonNegative, radius: nonNegative, maxTargets: count }, 'range'),
);
