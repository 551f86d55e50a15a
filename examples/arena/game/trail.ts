import type { Vector, World } from 'xstate-abilities';
import { bodyOf } from './bodies.js';

/** Where everyone stood and aimed at one moment of the server's clock. */
export interface Snapshot {
  readonly time: number;
  readonly bodies: Record<string, { position: Vector; aim: Vector }>;
}

export function snapshotOf(world: World): Snapshot {
  const bodies = world.getAscs().map((asc) => [asc.id, { position: bodyOf(asc).position, aim: bodyOf(asc).aim }]);
  return { time: world.now, bodies: Object.fromEntries(bodies) };
}

const KEPT_MS = 1000;

/** The last second of snapshots. A client draws from one, and the server rewinds through one. */
export class Trail {
  private readonly snapshots: Snapshot[] = [];

  add(snapshot: Snapshot): void {
    this.snapshots.push(snapshot);
    while (this.snapshots[0]!.time < snapshot.time - KEPT_MS) this.snapshots.shift();
  }

  /** Interpolates between the two snapshots round a time. Outside those that have the body, the nearest one holds. */
  at(time: number, id: string): Snapshot['bodies'][string] | undefined {
    const index = this.snapshots.findIndex((snapshot) => snapshot.time >= time && id in snapshot.bodies);
    const [before, after] = [this.snapshots[index - 1], this.snapshots.at(index)];
    const [from, to] = [before?.bodies[id], after?.bodies[id]];
    if (!from || !to) return to;
    const share = (time - before!.time) / (after!.time - before!.time);
    const mix = (a: Vector, b: Vector): Vector => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
    return { position: mix(from.position, to.position), aim: mix(from.aim, to.aim) };
  }
}
