// A server does not know a client's aim. It asks only whether some aim could have given the data that is claimed.
import type { Asc } from '../../api/asc-types.js';
import type { Vector } from '../../api/target-data.js';
import type { Targeting } from '../../api/targeting-types.js';
import { distance, epsilon } from '../../spatial/vector.js';
import { isObject } from '../../validation/checks.js';
import { casterAt, targetsNear, type Aiming, type Gathering } from '../targeting/aiming.js';
import type { TargetingRun } from '../targeting/define-targeter.js';

export const toleranceOf = ({ params }: Targeting<Aiming>, reach: number): number =>
  (params.tolerance ?? reach / 10) + epsilon;

/** A client's entry may have only the expected fields, since an extra one could carry targets that were never checked. */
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

export const clientSees = (targeting: Targeting<Aiming>, asc: Asc): boolean =>
  (targeting as TargetingRun).clientSees(asc);

export const choosesFreely = (targeting: Targeting<Aiming>): boolean =>
  !!(targeting as TargetingRun).rules.choosesFreely;

/** Whether the game is in 2D, so that no aim leaves the plane. */
export function isFlat(targeting: Targeting<Aiming>, ...points: Vector[]): boolean {
  return [casterAt(targeting), targeting.spatial.aimOf(targeting.asc), ...points].every(({ z }) => z === undefined);
}

/** What an `actors` entry says. */
export interface ClaimedActors {
  readonly named: readonly Asc[];
  /** The targets that a full list leaves out, though they are clearly nearer than one that it names. */
  readonly passedOver: readonly Asc[];
}

/** Reads an `actors` entry, if it names targets within reach of a point: each once, nearest first, and not too many. */
export function claimedActors(
  targeting: Targeting<Gathering>,
  target: unknown,
  center: Vector,
  reach: number,
  tolerance: number,
): ClaimedActors | undefined {
  const { maxTargets = Infinity } = targeting.params;
  const ids: unknown = isKind(target, 'actors', 'ids') && target['ids'];
  if (!Array.isArray(ids) || ids.length > maxTargets) return undefined;
  const inReach = targetsNear(targeting, center, reach + tolerance).map((asc, rank) => ({
    asc,
    rank,
    away: distance(center, targeting.spatial.positionOf(asc)),
  }));
  type Found = (typeof inReach)[number];
  const byId = new Map<unknown, Found>(inReach.map((found) => [found.asc.id, found]));
  const named = [...new Set<unknown>(ids)].flatMap((id) => byId.get(id) ?? []);
  // Either of the two may have moved. The rank counts too, since an engine may have its own idea of what is nearest.
  const clearlyNearer = (a: Found, b: Found): boolean =>
    !choosesFreely(targeting) && a.rank < b.rank && a.away + 2 * tolerance < b.away;
  const outOfOrder = named.some((a, at) => named.some((b, before) => before < at && clearlyNearer(a, b)));
  if (ids.some((id) => !byId.has(id))) targeting.refuse('outOfReach');
  if (named.length < ids.length || outOfOrder) return undefined;
  const passedOver = (ids.length < maxTargets ? [] : inReach).filter(
    (a) => !named.includes(a) && clientSees(targeting, a.asc) && named.some((b) => clearlyNearer(a, b)),
  );
  return { named: named.map(({ asc }) => asc), passedOver: passedOver.map(({ asc }) => asc) };
}

/** Where a `location` entry leads, if it starts at the caster. */
export function claimedPlace(targeting: Targeting<Aiming>, target: unknown, tolerance: number): Vector | undefined {
  if (!isKind(target, 'location', 'from', 'to')) return undefined;
  const { from, to } = target;
  return isPoint(from) && isPoint(to) && distance(from, casterAt(targeting)) <= tolerance ? to : undefined;
}

/** Whether no scenery stands between the caster and a point, other than close to that point. */
export function inSight(targeting: Targeting<Aiming>, point: Vector, tolerance: number): boolean {
  return (
    targeting.spatial
      .raycast(casterAt(targeting), point)
      .every((hit) => hit.asc !== undefined || distance(hit.point, point) <= tolerance) || targeting.refuse('blocked')
  );
}
