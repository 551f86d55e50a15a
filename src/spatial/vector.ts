import type { Vector } from '../api/target-data.js';
import { finite, shape, type Check } from '../validation/checks.js';

/** Lets a point that lies on an edge count as inside, whatever the rounding. */
export const epsilon = 1e-9;
export const origin: Vector = { x: 0, y: 0 };
export const forward: Vector = { x: 1, y: 0 };

export const vector: Check<Vector> = /* @__PURE__ */ shape({ x: finite, y: finite, z: finite }, 'x', 'y');

/** `a + b × times`, as plain JSON. It has a `z` only if one of the two has. */
export function add(a: Vector, b: Vector, times = 1): Vector {
  const flat = { x: a.x + b.x * times, y: a.y + b.y * times };
  return a.z === undefined && b.z === undefined ? flat : { ...flat, z: (a.z ?? 0) + (b.z ?? 0) * times };
}

/** An engine's vector may be of any class, and may change later. */
export const copyOf = (point: Vector): Vector => add(point, origin);

export const dot = (a: Vector, b: Vector): number => a.x * b.x + a.y * b.y + (a.z ?? 0) * (b.z ?? 0);

// Math.hypot is not the same in every engine, and Math.sqrt is.
export function distance(a: Vector, b: Vector): number {
  const [x, y, z] = [a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0)];
  return Math.sqrt(x * x + y * y + z * z);
}

/** The unit vector from one point to another, or +x if they are the same. */
export function direction(from: Vector, to: Vector): Vector {
  const length = distance(from, to);
  return length > 0 ? add(origin, add(to, from, -1), 1 / length) : forward;
}
