import type { Asc } from '../api/asc-types.js';
import type { Spatial } from '../api/spatial-types.js';
import type { Vector } from '../api/target-data.js';
import { add, direction, distance, dot } from './vector.js';

/** Is shown one body. */
export type BodyVisitor = (asc: Asc, center: Vector, radius: number) => void;

/** Visits at least the bodies that come within `reach` of a segment, each once and in any order. */
export type BodySearch = (from: Vector, to: Vector, reach: number, visit: BodyVisitor) => void;

/** `overlap` and `raycast` for bodies that are spheres. */
export function sphereQueries(
  search: BodySearch,
  positionOf: Spatial['positionOf'],
): Pick<Spatial, 'overlap' | 'raycast'> {
  /** The bodies that `measure` gives a distance, nearest first. It gives none to a body beyond `reach` of the segment. */
  function nearest(
    from: Vector,
    to: Vector,
    reach: number,
    measure: (center: Vector, size: number) => number | false,
  ): [Asc, number][] {
    const found: [Asc, number][] = [];
    const visit: BodyVisitor = (asc, center, size) => {
      const away = measure(center, size);
      if (away !== false) found.push([asc, away]);
    };
    search(from, to, reach, visit);
    return found.sort((a, b) => a[1] - b[1] || (a[0].id < b[0].id ? -1 : 1));
  }

  return {
    overlap: (center, radius) =>
      nearest(center, center, radius, (other, size) => {
        const away = distance(center, other);
        return away <= radius + size && away;
      }).map(([asc]) => asc),
    raycast(from, to) {
      const heading = direction(from, to);
      return nearest(from, to, 0, (center, size) => {
        const offset = add(center, from, -1);
        const ahead = dot(offset, heading);
        // Half the chord. It is NaN for a miss, which fails both comparisons.
        const half = Math.sqrt(size * size - dot(offset, offset) + ahead * ahead);
        return size > 0 && ahead + half >= 0 && ahead - half <= distance(from, to) && Math.max(0, ahead - half);
      }).map(([asc, away]) => {
        const point = add(from, heading, away);
        return { asc, point, normal: direction(positionOf(asc), point) };
      });
    },
  };
}
