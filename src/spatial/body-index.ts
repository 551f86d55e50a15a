import Flatbush from 'flatbush';
import type { Asc } from '../api/asc-types.js';
import type { Vector } from '../api/target-data.js';
import type { World } from '../api/world-types.js';
import { visitBodies, type BodyFinder } from './geometry.js';
import type { BodyVisitor } from './spheres.js';
import { distance } from './vector.js';

type Axis = (typeof AXES)[number];

/** Every query looks at each body that has moved since the tree was built. Past this many, building it again is cheaper. */
const MAX_MOVED = 256;
/** A search is widened by this share of its size, so that rounding cannot hide a body that a scan would find. */
const SLACK = 1e-6;

const AXES = ['x', 'y', 'z'] as const;
/** A body takes this many numbers: its three coordinates, then its radius. */
const STRIDE = 4;

/** The tree is flat, so it leaves out the axis along which the bodies are spread least. That is up, whichever it is. */
function widestAxes(spheres: Float64Array, count: number): [0 | 1, 1 | 2] {
  const [x, y, z] = AXES.map((_, axis) => {
    let low = Infinity;
    let high = -Infinity;
    for (let at = axis; at < count * STRIDE; at += STRIDE) {
      low = Math.min(low, spheres[at]!);
      high = Math.max(high, spheres[at]!);
    }
    return high - low;
  }) as [number, number, number];
  return z <= x && z <= y ? [0, 1] : y <= x ? [0, 2] : [1, 2];
}

/** An R-tree of a world's bodies, built when it is first searched. It only narrows a search: the caller measures. */
export class BodyIndex implements BodyFinder {
  /** By their place in the tree. Undefined until it is built. */
  private bodies: Asc[] | undefined = undefined;
  private tree: Flatbush | undefined = undefined;
  private axes: readonly [Axis, Axis] = ['x', 'y'];
  /** The bodies as they were read, side by side, so that a search need not visit each avatar. */
  private spheres = new Float64Array(0);
  /** The bodies whose place the tree does not have. */
  private readonly outside = new Set<Asc>();

  constructor(private readonly world: World) {}

  clear(): void {
    this.bodies = this.tree = undefined;
    if (this.outside.size > 0) this.outside.clear();
  }

  moved(asc: Asc): void {
    if (this.bodies && this.outside.add(asc).size > MAX_MOVED) this.clear();
  }

  search(from: Vector, to: Vector, reach: number, visit: BodyVisitor): void {
    const bodies = this.bodies ?? this.build();
    const { world, tree, axes, spheres, outside } = this;
    const u0 = from[axes[0]] ?? 0;
    const v0 = from[axes[1]] ?? 0;
    const u1 = to[axes[0]] ?? 0;
    const v1 = to[axes[1]] ?? 0;
    const pad = Math.abs(reach) + SLACK * (1 + Math.abs(reach) + distance(from, to));
    if (!Number.isFinite(pad)) return visitBodies(world.spatial, world.getAscs(), visit);
    const places = tree?.search(
      Math.min(u0, u1) - pad,
      Math.min(v0, v1) - pad,
      Math.max(u0, u1) + pad,
      Math.max(v0, v1) + pad,
    );
    for (const place of places ?? []) {
      const asc = bodies[place]!;
      const at = place * STRIDE;
      if (outside.size === 0 || !outside.has(asc))
        visit(asc, { x: spheres[at]!, y: spheres[at + 1]!, z: spheres[at + 2]! }, spheres[at + 3]!);
    }
    if (outside.size > 0)
      visitBodies(
        world.spatial,
        [...outside].filter(({ destroyed }) => !destroyed),
        visit,
      );
  }

  private build(): Asc[] {
    const { spatial } = this.world;
    const bodies = this.world.getAscs();
    if (this.spheres.length < bodies.length * STRIDE) this.spheres = new Float64Array(2 * bodies.length * STRIDE);
    const { spheres } = this;
    let count = 0;
    for (const asc of bodies) {
      if (asc.avatar === null) continue;
      const { x, y, z = 0 } = spatial.positionOf(asc);
      const size = spatial.radiusOf(asc);
      // One number that is not finite would spoil the boxes of the whole tree.
      if (!Number.isFinite(x + y + z + size)) {
        this.outside.add(asc);
        continue;
      }
      const at = count * STRIDE;
      spheres[at] = x;
      spheres[at + 1] = y;
      spheres[at + 2] = z;
      spheres[at + 3] = size;
      bodies[count++] = asc;
    }
    bodies.length = count;
    if (count > 0) this.tree = this.pack(count);
    return (this.bodies = bodies);
  }

  private pack(count: number): Flatbush {
    const { spheres } = this;
    const [u, v] = widestAxes(spheres, count);
    this.axes = [AXES[u], AXES[v]];
    const tree = new Flatbush(count);
    for (let at = 0; at < count * STRIDE; at += STRIDE) {
      const size = Math.abs(spheres[at + 3]!);
      tree.add(spheres[at + u]! - size, spheres[at + v]! - size, spheres[at + u]! + size, spheres[at + v]! + size);
    }
    tree.finish();
    return tree;
  }
}
