import Flatbush from 'flatbush';
import type { Asc } from '../api/asc-types.js';
import type { Vector } from '../api/target-data.js';
import type { World } from '../api/world-types.js';
import type { BodyFinder } from './geometry.js';

type Axis = 'x' | 'y' | 'z';

/** Every query looks at each body that has moved since the tree was built. Past this many, building it again is cheaper. */
const MAX_MOVED = 256;
/** A search is widened by this share of its size, so that rounding cannot hide a body that a scan would find. */
const SLACK = 1e-6;

/** The tree is flat, so it leaves out the axis along which the bodies are spread least. That is up, whichever it is. */
function widestAxes(centers: readonly Vector[]): [Axis, Axis] {
  if (centers.every(({ z }) => !z)) return ['x', 'y'];
  const spread = (axis: Axis): number => {
    let [low, high] = [Infinity, -Infinity];
    for (const center of centers) {
      low = Math.min(low, center[axis] ?? 0);
      high = Math.max(high, center[axis] ?? 0);
    }
    return high - low;
  };
  const [x, y, z] = [spread('x'), spread('y'), spread('z')];
  return z <= x && z <= y ? ['x', 'y'] : y <= x ? ['x', 'z'] : ['y', 'z'];
}

/** An R-tree of a world's bodies, built when it is first searched. It only narrows a search: the caller measures. */
export class BodyIndex implements BodyFinder {
  /** By their place in the tree. Undefined until it is built. */
  private bodies: Asc[] | undefined = undefined;
  private tree: Flatbush | undefined = undefined;
  private axes: readonly [Axis, Axis] = ['x', 'y'];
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

  near(from: Vector, to: Vector, reach: number): Asc[] {
    const bodies = this.bodies ?? this.build();
    const { tree, axes, outside } = this;
    const u0 = from[axes[0]] ?? 0;
    const v0 = from[axes[1]] ?? 0;
    const u1 = to[axes[0]] ?? 0;
    const v1 = to[axes[1]] ?? 0;
    const size = Math.abs(u1 - u0) + Math.abs(v1 - v0) + Math.abs((to.z ?? 0) - (from.z ?? 0)) + Math.abs(reach);
    const pad = Math.abs(reach) + SLACK * (1 + size + Math.abs(to.x - from.x) + Math.abs(to.y - from.y));
    if (!Number.isFinite(pad)) return this.world.getAscs();
    const found: Asc[] = [];
    const places = tree?.search(Math.min(u0, u1) - pad, Math.min(v0, v1) - pad, Math.max(u0, u1) + pad, Math.max(v0, v1) + pad);
    if (places) for (const place of places) found.push(bodies[place]!);
    if (outside.size === 0) return found;
    return [...found.filter((asc) => !outside.has(asc)), ...outside].filter(({ destroyed }) => !destroyed);
  }

  private build(): Asc[] {
    const { spatial } = this.world;
    const [bodies, centers, sizes]: [Asc[], Vector[], number[]] = [[], [], []];
    for (const asc of this.world.getAscs()) {
      if (asc.avatar === null) continue;
      const { x, y, z } = spatial.positionOf(asc);
      const size = Math.abs(spatial.radiusOf(asc));
      // One number that is not finite would spoil the boxes of the whole tree.
      if (Number.isFinite(x + y + (z ?? 0) + size)) {
        bodies.push(asc);
        centers.push({ x, y, z });
        sizes.push(size);
      } else this.outside.add(asc);
    }
    const [u, v] = (this.axes = widestAxes(centers));
    if (bodies.length > 0) {
      const tree = (this.tree = new Flatbush(bodies.length));
      centers.forEach((center, place) => {
        const a = center[u] ?? 0;
        const b = center[v] ?? 0;
        const size = sizes[place]!;
        tree.add(a - size, b - size, a + size, b + size);
      });
      tree.finish();
    }
    return (this.bodies = bodies);
  }
}
