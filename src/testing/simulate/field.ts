import type { Asc } from '../../api/asc-types.js';
import { ascStateOf } from '../../asc/asc-api.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { Random } from '../../kernel/random.js';
import { distance } from '../../spatial/vector.js';
import type { WorldState } from '../../world/world-state.js';
import type { Plan } from './plan.js';

export const areEnemies = (a: AscState, b: AscState): boolean => a !== b && (a.team === undefined || a.team !== b.team);

/** Who is in a fight and who faces whom. Every tie is settled by lot, and never by the order of the ASCs. */
export class Field {
  /** Its own generator, so that drawing lots does not change the game's rolls. */
  private readonly lots: Random;
  /** In an order drawn by lot, which decides between enemies that are equally near. */
  private readonly ascs: AscState[] = [];

  constructor(
    private readonly world: WorldState,
    private readonly defeated: Plan['defeated'],
    seed: number,
  ) {
    this.lots = new Random(`lots ${seed}`);
  }

  add(asc: AscState): void {
    this.ascs.splice(this.draw(this.ascs.length + 1), 0, asc);
  }

  isOut(asc: AscState): boolean {
    return asc.destroyed || Boolean(this.defeated?.(asc.api));
  }

  nearestEnemy(asc: AscState): AscState | undefined {
    let nearest: AscState | undefined;
    for (const other of this.ascs) {
      if (!areEnemies(asc, other) || other.avatar === null || this.isOut(other)) continue;
      if (!nearest || this.between(asc, other) < this.between(asc, nearest)) nearest = other;
    }
    return nearest;
  }

  /** From now on the geometry answers that these ASCs aim at their nearest enemies, whatever their avatars are like. */
  takeAim(aimers: ReadonlySet<AscState>): void {
    const { world } = this;
    const { spatial } = world.geometry;
    const ownAim = spatial.aimOf.bind(spatial);
    const aimOf = (asc: unknown): ReturnType<typeof ownAim> => {
      const state = ascStateOf(asc)!;
      const enemy = aimers.has(state) ? this.nearestEnemy(state) : undefined;
      return enemy ? spatial.positionOf(enemy.api) : ownAim(asc as Asc);
    };
    spatial.aimOf = (asc) => world.askSpatial('aimOf', [asc], aimOf) as ReturnType<typeof ownAim>;
  }

  shuffle(items: unknown[]): void {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.draw(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
  }

  private draw(choices: number): number {
    return Math.floor(this.lots.next() * choices);
  }

  private between(a: AscState, b: AscState): number {
    const { spatial } = this.world.geometry;
    return distance(spatial.positionOf(a.api), spatial.positionOf(b.api));
  }
}
