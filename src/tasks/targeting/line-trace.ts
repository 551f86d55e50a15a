import { targetIds, targetPoint, type TargetData } from '../../api/target-data.js';
import type { TargeterFactory, Targeting } from '../../api/targeting-types.js';
import { add, copyOf, direction } from '../../spatial/vector.js';
import { nonNegative } from '../../validation/checks.js';
import { aimingParams, casterAt, isTarget, type Aiming } from './aiming.js';
import { alwaysProducing, createTargeter } from './define-targeter.js';

export interface LineTraceParams extends Aiming {
  readonly range: number;
}

function trace(targeting: Targeting<LineTraceParams>): TargetData {
  const { spatial } = targeting;
  const from = casterAt(targeting);
  const to = add(from, direction(from, spatial.aimOf(targeting.asc)), targeting.params.range);
  const hit = spatial.raycast(from, to).find(({ asc }) => !asc || isTarget(targeting, asc));
  return [
    hit
      ? { kind: 'hit', id: hit.asc?.id, point: copyOf(hit.point), normal: copyOf(hit.normal) }
      : { kind: 'location', from, to },
  ];
}

/**
 * The first target or scenery along the caster's aim, as a `hit`. A miss gives the line as a `location`.
 *
 * @example
 * const targeter = lineTrace({ range: 30, filter: { ignore: ['State.Dead'] } });
 */
export const lineTrace: TargeterFactory<LineTraceParams> = /* @__PURE__ */ createTargeter<LineTraceParams>(
  {
    id: 'lineTrace',
    produce: /* @__PURE__ */ alwaysProducing(trace),
    preview(targeting) {
      const data = trace(targeting);
      return { place: targetPoint(data)!, targets: targetIds(data), valid: true };
    },
  },
  /* @__PURE__ */ aimingParams({ range: nonNegative }, 'range'),
);
