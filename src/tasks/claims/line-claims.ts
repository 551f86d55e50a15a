import type { Asc } from '../../api/asc-types.js';
import type { TargetData, Vector } from '../../api/target-data.js';
import type { Targeting } from '../../api/targeting-types.js';
import { add, direction, distance, origin } from '../../spatial/vector.js';
import { casterAt, isTarget, targetsNear } from '../targeting/aiming.js';
import type { LineTraceParams } from '../targeting/line-trace.js';
import { choosesFreely, claimedPlace, clientSees, inSight, isFlat, isKind, isPoint, toleranceOf } from './claims.js';
import { sideways } from './headings.js';

/** Whether there is scenery at a point, to be met along the shot or against the normal. */
function isScenery(targeting: Targeting<LineTraceParams>, point: Vector, normal: Vector, tolerance: number): boolean {
  const reach = Math.max(tolerance, targeting.params.range / 1000);
  return [direction(point, casterAt(targeting)), normal].some((back) =>
    targeting.spatial.raycast(add(point, back, reach), add(point, back, -reach)).some(({ asc }) => !asc),
  );
}

/** Whether a target is at a point, and has a body that a ray can meet. */
function isBody(targeting: Targeting<LineTraceParams>, id: unknown, point: Vector, tolerance: number): boolean {
  const { spatial } = targeting;
  const target = targetsNear(targeting, point, tolerance).find((asc) => asc.id === id);
  if (!target || choosesFreely(targeting)) return !!target;
  const [caster, middle] = [casterAt(targeting), spatial.positionOf(target)];
  const meets = (from: Vector, to: Vector): boolean =>
    spatial.raycast(from, add(to, direction(from, to), tolerance)).some(({ asc }) => asc === target);
  return meets(caster, point) || meets(caster, middle) || meets(point, middle);
}

/** Whether a body would have stopped the shot short of a point, wherever within the tolerance that body was. */
function isShielded(targeting: Targeting<LineTraceParams>, point: Vector, tolerance: number): boolean {
  const from = casterAt(targeting);
  if (choosesFreely(targeting) || distance(from, point) <= 2 * tolerance) return false;
  const heading = direction(from, point);
  const [start, end] = [add(from, heading, tolerance), add(point, heading, -tolerance)];
  const bodiesOn = (a: Vector, b: Vector): Asc[] => targeting.spatial.raycast(a, b).flatMap(({ asc }) => asc ?? []);
  // The body that is hit counts too, so a shot cannot land on its far side.
  let shields = bodiesOn(start, end).filter((asc) => clientSees(targeting, asc) && isTarget(targeting, asc));
  for (const side of sideways(heading, isFlat(targeting, point))) {
    if (shields.length === 0) break;
    const met = bodiesOn(add(from, side, tolerance), add(point, side, tolerance));
    shields = shields.filter((asc) => met.includes(asc));
  }
  return shields.length > 0;
}

/** The end of a `location` entry, if it is as long as a shot that hits nothing. */
function claimedMiss(targeting: Targeting<LineTraceParams>, target: unknown, tolerance: number): Vector | undefined {
  const end = claimedPlace(targeting, target, tolerance);
  const shortest = choosesFreely(targeting) ? 0 : targeting.params.range - tolerance;
  return end && distance(casterAt(targeting), end) >= shortest ? end : undefined;
}

/** The point of a `hit` entry, if the target or the scenery that it names is there. */
function claimedHit(targeting: Targeting<LineTraceParams>, target: unknown, tolerance: number): Vector | undefined {
  if (!isKind(target, 'hit', 'id', 'point', 'normal')) return undefined;
  const { id, point, normal } = target;
  // A normal is a unit vector, give or take an engine's rounding.
  if (!isPoint(point) || !isPoint(normal) || distance(origin, normal) > 1.01) return undefined;
  const there =
    id === undefined ? isScenery(targeting, point, normal, tolerance) : isBody(targeting, id, point, tolerance);
  if (!there) targeting.refuse('missed');
  return there ? point : undefined;
}

export function validateLineTrace(targeting: Targeting<LineTraceParams>, data: TargetData): boolean {
  const { range } = targeting.params;
  const tolerance = toleranceOf(targeting, range);
  const point = claimedHit(targeting, data[0], tolerance) ?? claimedMiss(targeting, data[0], tolerance);
  return (
    data.length === 1 &&
    point !== undefined &&
    (distance(casterAt(targeting), point) <= range + tolerance || targeting.refuse('outOfReach')) &&
    inSight(targeting, point, tolerance) &&
    (!isShielded(targeting, point, tolerance) || targeting.refuse('blocked'))
  );
}
