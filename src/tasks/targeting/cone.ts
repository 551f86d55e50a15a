import type { Vector } from '../../api/target-data.js';
import type { TargeterFactory, Targeting } from '../../api/targeting-types.js';
import { add, direction, distance, dot, epsilon } from '../../spatial/vector.js';
import { count, nonNegative, rule } from '../../validation/checks.js';
import { aimingParams, casterAt, firstIds, targetsNear, type Gathering } from './aiming.js';
import { alwaysProducing, createTargeter } from './define-targeter.js';

export interface ConeParams extends Gathering {
  readonly range: number;
  /** From edge to edge, in degrees, up to 360. */
  readonly angle: number;
}

export const radians = (degrees: number): number => (degrees * Math.PI) / 180;
const within = (a: Vector, b: Vector, angle: number): boolean =>
  dot(a, b) >= Math.cos(Math.min(angle, Math.PI)) - epsilon;

function sweep(targeting: Targeting<ConeParams>): { place: Vector; targets: string[] } {
  const { asc, spatial, params } = targeting;
  const from = casterAt(targeting);
  const heading = direction(from, spatial.aimOf(asc));
  const inside = targetsNear(targeting, from, params.range).filter((target) => {
    const at = spatial.positionOf(target);
    return distance(from, at) === 0 || within(heading, direction(from, at), radians(params.angle) / 2);
  });
  return { place: add(from, heading, params.range), targets: firstIds(targeting, inside) };
}

/**
 * The targets in range whose positions lie within an angle around the caster's aim, nearest first, as one `actors`
 * entry.
 *
 * @example
 * const targeter = cone({ range: 6, angle: 90, filter: { relation: 'enemy' } });
 */
export const cone: TargeterFactory<ConeParams> = /* @__PURE__ */ createTargeter<ConeParams>(
  {
    id: 'cone',
    produce: /* @__PURE__ */ alwaysProducing((targeting) => [{ kind: 'actors', ids: sweep(targeting).targets }]),
    preview: (targeting) => ({ ...sweep(targeting), valid: true }),
  },
  /* @__PURE__ */ aimingParams(
    {
      range: nonNegative,
      angle: /* @__PURE__ */ rule('from 0 to 360 degrees', (n: number) => Number.isFinite(n) && n >= 0 && n <= 360),
      maxTargets: count,
    },
    'range',
    'angle',
  ),
);
