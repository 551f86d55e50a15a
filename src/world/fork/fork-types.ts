import type { WorldOptions } from '../../api/world-types.js';
import type { GameObjects } from '../save/restore-types.js';

/** The options of `forkWorld`. `onError` and `onWarning` default to the original's, and `inspect` to none. */
export interface ForkOptions extends Pick<WorldOptions, 'onError' | 'onWarning' | 'inspect'> {
  /** Starts the fork's `random()` anew. Default: it rolls what the original would. */
  readonly seed?: number | string;
  /** The fork's avatars, by the id of their ASC. One that is left out is copied, and must be plain data. */
  readonly avatars?: GameObjects;
  /** The same for owners. */
  readonly owners?: GameObjects;
  /** The same for source objects, by their own `id`. */
  readonly sourceObjects?: GameObjects;
  /** The fork's geometry. It is required if the original was given one, which may know only that world's bodies. */
  readonly spatial?: WorldOptions['spatial'];
}
