import { targetIds, targetPoint, type TargetData, type Vector } from '../../api/target-data.js';
import type { TargeterFactory, Targeting } from '../../api/targeting-types.js';
import { add, copyOf, direction, distance, origin } from '../../spatial/vector.js';
import { nonNegative } from '../../validation/checks.js';
import { aimingParams, casterAt, isTarget, targetsNear, type Aiming } from './aiming.js';
import { claimedPlace, inSight, isKind, isPoint, toleranceOf } from './claims.js';
import { createTargeter } from './define-targeter.js';

interface Params extends Aiming {
  readonly range: number;
}

function trace(targeting: Targeting<Params>): TargetData {
  const { spatial } = targeting.world;
  const from = casterAt(targeting);
  const to = add(from, direction(from, spatial.aimOf(targeting.asc)), targeting.params.range);
  const hit = spatial.raycast(from, to).find(({ asc }) => !asc || isTarget(targeting, asc));
  return [
    hit
      ? { kind: 'hit', id: hit.asc?.id, point: copyOf(hit.point), normal: copyOf(hit.normal) }
      : { kind: 'location', from, to },
  ];
}

/** The point of a `hit` entry, if the body that it names is a target and is there. */
function claimedHit(targeting: Targeting<Params>, target: unknown, tolerance: number): Vector | undefined {
  if (!isKind(target, 'hit', 'id', 'point', 'normal')) return undefined;
  const { id, point, normal } = target;
  // A normal is a unit vector, give or take an engine's rounding.
  if (!isPoint(point) || !isPoint(normal) || distance(origin, normal) > 1.01) return undefined;
  return id === undefined || targetsNear(targeting, point, tolerance).some((asc) => asc.id === id) ? point : undefined;
}

/** The first target or scenery along the caster's aim, as a `hit`. A miss gives the line as a `location`. */
export const lineTrace: TargeterFactory<Params> = /* @__PURE__ */ createTargeter<Params>(
  {
    id: 'lineTrace',
    produce: trace,
    preview(targeting) {
      const data = trace(targeting);
      return { place: targetPoint(data)!, targets: targetIds(data), valid: true };
    },
    validate(targeting, data) {
      const { range } = targeting.params;
      const tolerance = toleranceOf(targeting, range);
      const point = claimedHit(targeting, data[0], tolerance) ?? claimedPlace(targeting, data[0], tolerance);
      return (
        data.length === 1 &&
        point !== undefined &&
        distance(casterAt(targeting), point) <= range + tolerance &&
        inSight(targeting, point, tolerance)
      );
    },
  },
  /* @__PURE__ */ aimingParams({ range: nonNegative }, 'range'),
);
