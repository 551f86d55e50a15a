import type { Asc } from '../../api/asc-types.js';
import type { Vector } from '../../api/target-data.js';
import type { TargetFilter, Targeting } from '../../api/targeting-types.js';
import { copyOf } from '../../spatial/vector.js';
import { nonNegative, shape, type Check } from '../../validation/checks.js';
import type { TargetingRun } from './define-targeter.js';
import { passesFilter, targetFilter } from './filter.js';

/** What every built-in targeter takes. */
export interface Aiming {
  readonly filter?: TargetFilter;
  /** How far a client's view may differ from the server's, as a distance. Default: a tenth of the targeter's reach. */
  readonly tolerance?: number;
}

/** What those that find several targets take. */
export interface Gathering extends Aiming {
  /** Keeps the nearest. Default: no limit. */
  readonly maxTargets?: number;
}

export function aimingParams(fields: Record<string, Check>, ...required: string[]): Check {
  return shape({ ...fields, filter: targetFilter, tolerance: nonNegative }, ...required);
}

export const casterAt = ({ asc, spatial }: Targeting<Aiming>): Vector => copyOf(spatial.positionOf(asc));

/** The filter of the parameters, then the predicate of the definition. */
export function isTarget(targeting: Targeting<Aiming>, target: Asc): boolean {
  const { accepts } = (targeting as TargetingRun).rules;
  return (
    passesFilter(target, targeting.asc, targeting.params.filter) && (!accepts || accepts(target, targeting as never))
  );
}

/** The targets that touch a sphere, nearest first. An engine may report one body once for each of its colliders. */
export function targetsNear(targeting: Targeting<Aiming>, center: Vector, radius: number): Asc[] {
  return [...new Set(targeting.spatial.overlap(center, radius))].filter((target) => isTarget(targeting, target));
}

export function firstIds({ params }: Targeting<Gathering>, targets: readonly Asc[]): string[] {
  return targets.slice(0, params.maxTargets).map(({ id }) => id);
}
