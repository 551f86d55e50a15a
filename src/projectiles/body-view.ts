// All that a projectile knows of bodies and scenery comes through a view. A recording keeps each of its answers.
import type { Asc } from '../api/asc-types.js';
import type { Spatial } from '../api/spatial-types.js';
import type { Vector } from '../api/target-data.js';
import { nothing } from '../kernel/lists.js';
import { BodyIndex } from '../spatial/body-index.js';
import { add, copyOf, distance } from '../spatial/vector.js';
import type { WorldState } from '../world/world-state.js';
import type { Body } from './flight.js';

/** The bodies and the scenery, as they stand for a projectile. */
export interface BodyView {
  /** Undefined for an ASC that has no body. */
  bodyOf(asc: Asc): Body | undefined;
  /** At least the bodies that come within `reach` of a segment, in any order. */
  bodiesNear(from: Vector, to: Vector, reach: number): readonly Body[];
  /** Where a segment first meets scenery. */
  scenery(from: Vector, to: Vector): Vector | undefined;
}

function bodyIn(spatial: Required<Spatial>, asc: Asc): Body | undefined {
  if (asc.destroyed || asc.avatar === null) return undefined;
  const center = copyOf(spatial.positionOf(asc));
  const radius = spatial.radiusOf(asc);
  return Number.isFinite(center.x + center.y + (center.z ?? 0) + radius) ? { asc, center, radius } : undefined;
}

/** What touches the sphere around a segment. An engine may report one body once for each of its colliders. */
function ascsAround(spatial: Spatial, from: Vector, to: Vector, reach: number): Asc[] {
  return [...new Set(spatial.overlap(add(from, add(to, from, -1), 0.5), distance(from, to) / 2 + reach))];
}

/** With fewer sweeps than this, scanning the bodies for each is cheaper than building an index. */
const WORTH_AN_INDEX = 8;

/** The world as it is now. */
export class PresentView implements BodyView {
  private batchIndex: BodyIndex | undefined = undefined;

  constructor(private readonly world: WorldState) {}

  /** Runs many sweeps, between which nothing moves, so that they can share an index even if the world has none. */
  inBatch(sweeps: number, work: () => void): void {
    if (sweeps >= WORTH_AN_INDEX) this.batchIndex = new BodyIndex(this.world.api);
    work();
    this.batchIndex = undefined;
  }

  bodyOf(asc: Asc): Body | undefined {
    return this.world.askSpatial('bodyOf', [asc], this.readBody as never) as Body | undefined;
  }

  bodiesNear(from: Vector, to: Vector, reach: number): readonly Body[] {
    return this.world.askSpatial('bodiesNear', [from, to, reach], this.findBodies as never) as Body[];
  }

  scenery(from: Vector, to: Vector): Vector | undefined {
    return this.world.askSpatial('scenery', [from, to], this.findScenery as never) as Vector | undefined;
  }

  private readonly readBody = (asc: Asc): Body | undefined => bodyIn(this.world.api.spatial, asc);

  private readonly findBodies = (from: Vector, to: Vector, reach: number): readonly Body[] => {
    const { api, geometry } = this.world;
    const index = geometry.replaced.has('overlap') ? undefined : (geometry.index ?? this.batchIndex);
    let near: Asc[] = [];
    if (index) index.search(from, to, reach, (asc) => near.push(asc));
    else near = ascsAround(api.spatial, from, to, reach);
    return near.length === 0 ? nothing : near.map(this.readBody).filter((body) => body !== undefined);
  };

  /** The default geometry has no scenery. */
  private readonly findScenery = (from: Vector, to: Vector): Vector | undefined => {
    const { api, geometry } = this.world;
    const hit = geometry.replaced.has('raycast') ? api.spatial.raycast(from, to).find(({ asc }) => !asc) : undefined;
    return hit && copyOf(hit.point);
  };
}

/** The bodies as a client sees them, among the scenery of the present. */
export class PastView implements BodyView {
  constructor(
    private readonly spatial: Required<Spatial>,
    private readonly present: BodyView,
  ) {}

  bodyOf(asc: Asc): Body | undefined {
    return bodyIn(this.spatial, asc);
  }

  bodiesNear(from: Vector, to: Vector, reach: number): readonly Body[] {
    return ascsAround(this.spatial, from, to, reach).flatMap((asc) => this.bodyOf(asc) ?? []);
  }

  scenery(from: Vector, to: Vector): Vector | undefined {
    return this.present.scenery(from, to);
  }
}
