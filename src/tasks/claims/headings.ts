// Whether one heading can meet several bounds at once, which is what a server has to know of a cone's targets.
import type { Vector } from '../../api/target-data.js';
import { add, direction, dot, origin } from '../../spatial/vector.js';

/** The headings within an angle of an axis. */
export interface Bound {
  /** A unit vector. */
  readonly axis: Vector;
  /** In radians. */
  readonly angle: number;
}

/** The edge of a bound: the unit vectors whose dot product with `axis` is `cosine`. */
interface Circle {
  readonly axis: Vector;
  readonly cosine: number;
}

/** A heading that is worked out to lie on an edge may miss it by rounding. */
const ROUNDING = 1e-7;
const up: Vector = { x: 0, y: 0, z: 1 };

function cross({ x, y, z = 0 }: Vector, { x: u, y: v, z: w = 0 }: Vector): Vector {
  return { x: y * w - z * v, y: z * u - x * w, z: x * v - y * u };
}

/** Where two circles cross, or else where they come closest. */
function crossings(a: Circle, b: Circle): Vector[] {
  const normal = cross(a.axis, b.axis);
  const [cosine, sineSquared] = [dot(a.axis, b.axis), dot(normal, normal)];
  if (sineSquared < 1e-18) return [];
  const alongA = add(origin, a.axis, (a.cosine - b.cosine * cosine) / sineSquared);
  const middle = add(alongA, b.axis, (b.cosine - a.cosine * cosine) / sineSquared);
  const height = Math.sqrt(Math.max(0, 1 - dot(middle, middle)) / sineSquared);
  return [height, -height].map((side) => direction(origin, add(middle, normal, side)));
}

/** A great circle through an axis, so that it crosses every circle around that axis. */
function through(axis: Vector): Circle {
  const other = Math.abs(axis.x) < 0.5 ? { x: 1, y: 0 } : { x: 0, y: 1 };
  return { axis: direction(origin, cross(axis, other)), cosine: 0 };
}

/**
 * Whether some heading is within every bound. With `flat`, it has to lie in the plane. If there is one, then there is
 * one on the rim of what is allowed: where two edges cross, or anywhere on an edge that crosses no other.
 */
export function someHeadingFits(bounds: readonly Bound[], flat: boolean): boolean {
  const circles = bounds.flatMap(({ axis, angle }) => (angle < Math.PI ? { axis, cosine: Math.cos(angle) } : []));
  let lastMissed = circles[0];
  const misses = (heading: Vector, { axis, cosine }: Circle): boolean => dot(heading, axis) < cosine - ROUNDING;
  function fits(heading: Vector): boolean {
    // Neighbouring headings mostly miss the same bound.
    if (misses(heading, lastMissed!)) return false;
    const missed = circles.find((circle) => misses(heading, circle));
    lastMissed = missed ?? lastMissed;
    return !missed;
  }
  return (
    circles.length === 0 ||
    circles.some((circle, at) =>
      (flat ? [{ axis: up, cosine: 0 }] : [through(circle.axis), ...circles.slice(0, at)]).some((other) =>
        crossings(circle, other).some(fits),
      ),
    )
  );
}

/** Unit vectors at right angles to a heading: the two in the plane, or eight all round. */
export function sideways(heading: Vector, flat: boolean): Vector[] {
  if (flat) return [1, -1].map((side) => ({ x: -heading.y * side, y: heading.x * side }));
  const first = through(heading).axis;
  const second = cross(heading, first);
  return [first, add(first, second), second, add(second, first, -1)].flatMap((each) => [
    direction(origin, each),
    direction(each, origin),
  ]);
}
