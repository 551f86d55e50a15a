import { withoutRolling } from '../../asc/checks/own-magnitudes.js';
import type { WorldState } from '../../world/world-state.js';

/**
 * Runs the game's checks, magnitudes and previews for a picture, in a way that the game cannot notice. They use up no random
 * number, and what they throw is put in `errors`, not reported. They scan the bodies, since an index that was built now would
 * still have these positions at the game's next question.
 */
export function look<T>(world: WorldState, work: (errors: unknown[]) => T): T {
  const { geometry, standInReport } = world;
  const { index } = geometry;
  const errors: unknown[] = [];
  geometry.index = undefined;
  world.standInReport = (error) => void errors.push(error);
  try {
    return withoutRolling(world, () => work(errors));
  } finally {
    geometry.index = index;
    world.standInReport = standInReport;
  }
}
