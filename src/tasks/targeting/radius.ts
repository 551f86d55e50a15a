import type { TargeterFactory, Targeting } from '../../api/targeting-types.js';
import { count, nonNegative } from '../../validation/checks.js';
import { aimingParams, casterAt, firstIds, targetsNear, type Gathering } from './aiming.js';
import { alwaysProducing, createTargeter } from './define-targeter.js';

export interface RadiusParams extends Gathering {
  readonly radius: number;
}

const inReach = (targeting: Targeting<RadiusParams>): string[] =>
  firstIds(targeting, targetsNear(targeting, casterAt(targeting), targeting.params.radius));

/**
 * The targets whose bodies are within a distance of the caster's position, nearest first, as one `actors` entry.
 *
 * @example
 * const targeter = radius({ radius: 8, maxTargets: 3, filter: { relation: 'ally' } });
 */
export const radius: TargeterFactory<RadiusParams> = /* @__PURE__ */ createTargeter<RadiusParams>(
  {
    id: 'radius',
    produce: /* @__PURE__ */ alwaysProducing((targeting) => [{ kind: 'actors', ids: inReach(targeting) }]),
    preview: (targeting) => ({ place: casterAt(targeting), targets: inReach(targeting), valid: true }),
  },
  /* @__PURE__ */ aimingParams({ radius: nonNegative, maxTargets: count }, 'radius'),
);
