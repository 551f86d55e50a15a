import type { Vector } from '../../api/target-data.js';
import type { TargeterFactory, Targeting } from '../../api/targeting-types.js';
import { add, direction, distance, dot, epsilon } from '../../spatial/vector.js';
import { count, nonNegative, rule } from '../../validation/checks.js';
import { aimingParams, casterAt, firstIds, targetsNear, type Gathering } from './aiming.js';
import { claimedActors, toleranceOf } from './claims.js';
import { createTargeter } from './define-targeter.js';

interface Params extends Gathering {
  readonly range: number;
  /** From edge to edge, in degrees, up to 360. */
  readonly angle: number;
}

const radians = (degrees: number): number => (degrees * Math.PI) / 180;
const within = (a: Vector, b: Vector, angle: number): boolean =>
  dot(a, b) >= Math.cos(Math.min(angle, Math.PI)) - epsilon;

function sweep(targeting: Targeting<Params>): { place: Vector; targets: string[] } {
  const { asc, world, params } = targeting;
  const from = casterAt(targeting);
  const heading = direction(from, world.spatial.aimOf(asc));
  const inside = targetsNear(targeting, from, params.range).filter((target) => {
    const at = world.spatial.positionOf(target);
    return distance(from, at) === 0 || within(heading, direction(from, at), radians(params.angle) / 2);
  });
  return { place: add(from, heading, params.range), targets: firstIds(targeting, inside) };
}

/** The targets in range whose positions lie within an angle around the caster's aim, nearest first, as one `actors` entry. */
export const cone: TargeterFactory<Params> = /* @__PURE__ */ createTargeter<Params>(
  {
    id: 'cone',
    produce: (targeting) => [{ kind: 'actors', ids: sweep(targeting).targets }],
    preview: (targeting) => ({ ...sweep(targeting), valid: true }),
    validate(targeting, data) {
      const { range, angle } = targeting.params;
      const from = casterAt(targeting);
      const tolerance = toleranceOf(targeting, range);
      const bearings = claimedActors(targeting, data[0], from, range + tolerance)?.map((target) => {
        const at = targeting.world.spatial.positionOf(target);
        const away = distance(from, at);
        return { heading: direction(from, at), play: away > tolerance ? Math.asin(tolerance / away) : Math.PI };
      });
      // Whatever the aim was, no two targets of one cone are further apart than its angle.
      return (
        data.length === 1 &&
        bearings !== undefined &&
        bearings.every((a) => bearings.every((b) => within(a.heading, b.heading, radians(angle) + a.play + b.play)))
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
