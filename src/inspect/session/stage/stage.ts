import type { WorldState } from '../../../world/world-state.js';
import type { StageView } from '../../protocol/stage.js';

/** Builds pictures of a world from above. */
export class Stage {
  constructor(private readonly world: WorldState) {}

  view(): StageView {
    const { api } = this.world;
    const bodies = [...this.world.ascs.values()].flatMap((asc) => {
      const at = api.spatial.positionOf(asc.api);
      return at ? [{ asc: asc.id, at: { x: at.x, y: at.y } }] : [];
    });
    return { bodies };
  }

  close(): void {}
}
