import type { WorldOptions } from '../../api/world-types.js';
import type { PatchOptions } from '../patch/patch-types.js';

/** The game's own objects by id: a table, or a function that is asked once for each. */
export type GameObjects = Readonly<Record<string, unknown>> | ((id: string) => unknown);

/** The options of `restoreWorld`. A `seed` has no effect, since the save holds the generator. */
export interface RestoreOptions extends WorldOptions, PatchOptions {
  /** By the id of their ASC. An avatar that was an ASC, null or a primitive is in the save already. */
  readonly avatars?: GameObjects;
  /** By the id of their ASC. */
  readonly owners?: GameObjects;
  /** By their own `id`. */
  readonly sourceObjects?: GameObjects;
  /** Works running effects and waits out again from today's numbers, as `redefine` does. Use it for a save from another build. Default false. */
  readonly refresh?: boolean;
}
