import type { Asc } from '../../api/asc-types.js';
import type { TargeterFactory, Targeting } from '../../api/targeting-types.js';
import { copyOf } from '../../spatial/vector.js';
import { nonNegative } from '../../validation/checks.js';
import { aimingParams, casterAt, targetsNear, type Aiming } from './aiming.js';
import { createTargeter } from './define-targeter.js';

export interface UnitTargetParams extends Aiming {
  /** From the caster's position to the edge of the body. */
  readonly range: number;
  /** How far outside a body the aim may be. Default 0. */
  readonly assist?: number;
}

function pick(targeting: Targeting<UnitTargetParams>): Asc | undefined {
  const { asc, spatial, params } = targeting;
  const underAim = targetsNear(targeting, spatial.aimOf(asc), params.assist ?? 0);
  if (underAim.length === 0) return undefined;
  const inRange = spatial.overlap(casterAt(targeting), params.range);
  return underAim.find((target) => inRange.includes(target));
}

/**
 * The target under the caster's aim, as an `actors` entry with one id. With none there in range, there is no valid
 * target.
 *
 * @example
 * const targeter = unitTarget({ range: 8, assist: 0.5, filter: { relation: 'enemy' } });
 */
export const unitTarget: TargeterFactory<UnitTargetParams> = /* @__PURE__ */ createTargeter<UnitTargetParams>(
  {
    id: 'unitTarget',
    produce(targeting) {
      const target = pick(targeting);
      return target && [{ kind: 'actors', ids: [target.id] }];
    },
    preview(targeting) {
      const target = pick(targeting);
      const place = copyOf(targeting.spatial.aimOf(targeting.asc));
      return { place, targets: target ? [target.id] : [], valid: target !== undefined };
    },
  },
  /* @__PURE__ */ aimingParams({ range: nonNegative, assist: nonNegative }, 'range'),
);
