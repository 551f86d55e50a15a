import type { Asc } from '../api/asc-types.js';
import type { Spatial } from '../api/spatial-types.js';
import type { Vector } from '../api/target-data.js';
import type { World } from '../api/world-types.js';
import { callable, fail } from '../validation/checks.js';
import { sphereQueries, type BodySearch, type BodyVisitor } from './spheres.js';
import { add, copyOf, forward, origin } from './vector.js';

const bodyOf = (asc: Asc): { position?: Vector; radius?: number; aim?: Vector; facing?: Vector } => asc.avatar ?? {};

/** Visits those of these ASCs that have a body, as it stands now. */
export function visitBodies(spatial: Required<Spatial>, ascs: Iterable<Asc>, visit: BodyVisitor): void {
  for (const asc of ascs) if (asc.avatar !== null) visit(asc, spatial.positionOf(asc), spatial.radiusOf(asc));
}

/** Narrows a search of the bodies. */
export interface BodyFinder {
  readonly search: BodySearch;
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
  const search: BodySearch = (from, to, reach, visit) => {
    if (geometry.index) geometry.index.search(from, to, reach, visit);
    else visitBodies(spatial, world.getAscs(), visit);
  };
  const spatial: Required<Spatial> = {
    positionOf: (asc) => bodyOf(asc).position ?? origin,
    radiusOf: (asc) => bodyOf(asc).radius ?? 0,
    aimOf: (asc) => bodyOf(asc).aim ?? add(spatial.positionOf(asc), bodyOf(asc).facing ?? forward),
    ...sphereQueries(search, (asc) => spatial.positionOf(asc)),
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
  const moveAndTell: typeof move = (asc, to) => {
    move(asc, to);
    hooks.moved(asc);
  };
  // V8 takes a function that is written straight into a property to be long-lived, and would keep every dropped fork for it.
  spatial.move = moveAndTell;
  const geometry: Geometry = { spatial, replaced: new Set(names), index: undefined };
  return geometry;
}
