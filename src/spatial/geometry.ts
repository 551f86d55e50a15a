import type { Asc } from '../api/asc-types.js';
import type { Spatial } from '../api/spatial-types.js';
import type { Vector } from '../api/target-data.js';
import type { World } from '../api/world-types.js';
import { callable, fail } from '../validation/checks.js';
import { add, copyOf, direction, distance, dot, forward, origin } from './vector.js';

const bodyOf = (asc: Asc): { position?: Vector; radius?: number; aim?: Vector; facing?: Vector } => asc.avatar ?? {};

/** Is shown one body. */
export type BodyVisitor = (asc: Asc, center: Vector, radius: number) => void;

/** Visits those of these ASCs that have a body, as it stands now. */
export function visitBodies(spatial: Required<Spatial>, ascs: Iterable<Asc>, visit: BodyVisitor): void {
  for (const asc of ascs) if (asc.avatar !== null) visit(asc, spatial.positionOf(asc), spatial.radiusOf(asc));
}

/** Narrows a search of the bodies. */
export interface BodyFinder {
  /** Visits at least the bodies that come within `reach` of a segment, each once and in any order. */
  search(from: Vector, to: Vector, reach: number, visit: BodyVisitor): void;
  /** A body has moved, come or gone. */
  moved(asc: Asc): void;
  /** Forgets every position. */
  clear(): void;
}

/** A world's geometry. */
export interface Geometry {
  readonly spatial: Required<Spatial>;
  /** The methods that the game has given. */
  readonly replaced: ReadonlySet<keyof Spatial>;
  /** Set by `indexSpatial`. */
  index: BodyFinder | undefined;
}

/** What the geometry needs of its world. */
interface GeometryHooks {
  /** Passes a question on to the method that answers it. */
  ask(name: string, args: unknown[], answer: (...args: unknown[]) => unknown): unknown;
  moved(asc: Asc): void;
}

/** The default geometry, with the game's own methods in place of any of its parts. */
export function createGeometry(world: World, given: Partial<Spatial> = {}, hooks: GeometryHooks): Geometry {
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
    if (geometry.index) geometry.index.search(from, to, reach, visit);
    else visitBodies(spatial, world.getAscs(), visit);
    return found.sort((a, b) => a[1] - b[1] || (a[0].id < b[0].id ? -1 : 1));
  }

  const spatial: Required<Spatial> = {
    positionOf: (asc) => bodyOf(asc).position ?? origin,
    radiusOf: (asc) => bodyOf(asc).radius ?? 0,
    aimOf: (asc) => bodyOf(asc).aim ?? add(spatial.positionOf(asc), bodyOf(asc).facing ?? forward),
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
        return { asc, point, normal: direction(spatial.positionOf(asc), point) };
      });
    },
    ground: ({ x, y, z }) => (z === undefined ? { x, y } : { x, y, z: 0 }),
    move: (asc, to) => void (bodyOf(asc).position = copyOf(to)),
    spawn: () => fail('spawnActor', 'the world has no factory. Give createWorld a spatial.spawn.'),
  };
  const names = (Object.keys(spatial) as (keyof Spatial)[]).filter((name) => given[name] !== undefined);
  if (names.length === 0 && Object.keys(given).length > 0)
    fail('createWorld', `spatial has none of ${Object.keys(spatial).join(', ')}.`);
  for (const [name, standard] of Object.entries(spatial) as [keyof Spatial, () => never][]) {
    const answer = names.includes(name)
      ? (callable(given[name], 'createWorld', `spatial.${name}`) as () => never).bind(given)
      : standard;
    // A spawn calls back into the world, so it is no question: a replay has to run it again.
    spatial[name] = name === 'spawn' ? answer : (...args: unknown[]) => hooks.ask(name, args, answer) as never;
  }
  const { move } = spatial;
  // The world hears of a move even in a replay, where the recording answers in place of the geometry.
  spatial.move = (asc, to) => {
    move(asc, to);
    hooks.moved(asc);
  };
  const geometry: Geometry = { spatial, replaced: new Set(names), index: undefined };
  return geometry;
}
