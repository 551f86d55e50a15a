// A server does not know a client's aim. It asks only whether some aim could have given the data that is claimed.
import type { Asc } from '../../api/asc-types.js';
import type { Vector } from '../../api/target-data.js';
import type { Targeting } from '../../api/targeting-types.js';
import { distance, epsilon } from '../../spatial/vector.js';
import { isObject } from '../../validation/checks.js';
import { casterAt, targetsNear, type Aiming, type Gathering } from './aiming.js';

export const toleranceOf = ({ params }: Targeting<Aiming>, reach: number): number =>
  (params.tolerance ?? reach / 10) + epsilon;

/** A further field could name more targets, or another point. */
function hasOnly(value: unknown, ...fields: string[]): value is Record<string, unknown> {
  return isObject(value) && Object.keys(value).every((key) => fields.includes(key));
}

export function isKind(target: unknown, kind: string, ...fields: string[]): target is Record<string, unknown> {
  return hasOnly(target, 'kind', ...fields) && target['kind'] === kind;
}

export function isPoint(value: unknown): value is Vector {
  return (
    hasOnly(value, 'x', 'y', 'z') && [value['x'], value['y'], 'z' in value ? value['z'] : 0].every(Number.isFinite)
  );
}

/** The ASCs that an `actors` entry names, if they are targets within reach of a point, each once and not too many. */
export function claimedActors(
  targeting: Targeting<Gathering>,
  target: unknown,
  center: Vector,
  reach: number,
): Asc[] | undefined {
  const ids: unknown = isKind(target, 'actors', 'ids') && target['ids'];
  if (!Array.isArray(ids) || ids.length > (targeting.params.maxTargets ?? Infinity)) return undefined;
  const named = new Set<unknown>(ids);
  const found = targetsNear(targeting, center, reach).filter(({ id }) => named.has(id));
  return found.length === ids.length ? found : undefined;
}

/** Where a `location` entry leads, if it starts at the caster. */
export function claimedPlace(targeting: Targeting<Aiming>, target: unknown, tolerance: number): Vector | undefined {
  if (!isKind(target, 'location', 'from', 'to')) return undefined;
  const { from, to } = target;
  return isPoint(from) && isPoint(to) && distance(from, casterAt(targeting)) <= tolerance ? to : undefined;
}

/** Whether no scenery stands between the caster and a point, other than close to that point. */
export function inSight(targeting: Targeting<Aiming>, point: Vector, tolerance: number): boolean {
  return targeting.world.spatial
    .raycast(casterAt(targeting), point)
    .every((hit) => hit.asc !== undefined || distance(hit.point, point) <= tolerance);
}
