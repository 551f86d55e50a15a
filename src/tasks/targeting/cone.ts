import type { Asc } from '../../api/asc-types.js';
import type { Vector } from '../../api/target-data.js';
import type { TargeterFactory, Targeting } from '../../api/targeting-types.js';
import { add, direction, distance, dot, epsilon } from '../../spatial/vector.js';
import { count, nonNegative, rule } from '../../validation/checks.js';
import { aimingParams, casterAt, firstIds, targetsNear, type Gathering } from './aiming.js';
import { claimedActors, isFlat, toleranceOf } from './claims.js';
import { alwaysProducing, createTargeter } from './define-targeter.js';
import { someHeadingFits, type Bound } from './headings.js';

interface Params extends Gathering {
  readonly range: number;
  /** From edge to edge, in degrees, up to 360. */
  readonly angle: number;
}

const radians = (degrees: number): number => (degrees * Math.PI) / 180;
const within = (a: Vector, b: Vector, angle: number): boolean =>
  dot(a, b) >= Math.cos(Math.min(angle, Math.PI)) - epsilon;

function sweep(targeting: Targeting<Params>): { place: Vector; targets: string[] } {
  const { asc, spatial, params } = targeting;
  const from = casterAt(targeting);
  const heading = direction(from, spatial.aimOf(asc));
  const inside = targetsNear(targeting, from, params.range).filter((target) => {
    const at = spatial.positionOf(target);
    return distance(from, at) === 0 || within(heading, direction(from, at), radians(params.angle) / 2);
  });
  return { place: add(from, heading, params.range), targets: firstIds(targeting, inside) };
}

/** The aims that could have had a target inside the cone, or outside it, if it was up to `tolerance` from where it is. */
function aimsWith(targeting: Targeting<Params>, target: Asc, where: 'inside' | 'outside', tolerance: number): Bound {
  const [from, at] = [casterAt(targeting), targeting.spatial.positionOf(target)];
  const away = distance(from, at);
  const play = away > tolerance ? Math.asin(tolerance / away) : Math.PI;
  const half = radians(targeting.params.angle) / 2;
  return where === 'inside'
    ? { axis: direction(from, at), angle: half + play }
    : { axis: direction(at, from), angle: Math.PI - half + play };
}

/**
 * The targets in range whose positions lie within an angle around the caster's aim, nearest first, as one `actors`
 * entry.
 *
 * @example
 * const targeter = cone({ range: 6, angle: 90, filter: { relation: 'enemy' } });
 */
export const cone: TargeterFactory<Params> = /* @__PURE__ */ createTargeter<Params>(
  {
    id: 'cone',
    produce: /* @__PURE__ */ alwaysProducing((targeting) => [{ kind: 'actors', ids: sweep(targeting).targets }]),
    preview: (targeting) => ({ ...sweep(targeting), valid: true }),
    validate(targeting, data) {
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
      return (
        someHeadingFits(bounds, isFlat(targeting, ...bounds.map(({ axis }) => axis))) || targeting.refuse('missed')
      );
    },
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
