import type { WorldOptions } from '../../api/world-types.js';

/** The game's own objects by id: a table, or a function that is asked once for each. */
export type GameObjects = Readonly<Record<string, unknown>> | ((id: string) => unknown);

/** Something in a save that today's definitions cannot take up. */
export interface Misfit {
  /** A running `activation`, a granted `ability` or a lasting `effect`. */
  readonly kind: 'activation' | 'ability' | 'effect';
  /** The id of its definition. */
  readonly id: string;
  /** The id of its ASC. */
  readonly asc: string;
  /** The message of the error that would be thrown. */
  readonly reason: string;
}

/** The options of `restoreWorld`. A `seed` has no effect, since the save holds the generator. */
export interface RestoreOptions extends WorldOptions {
  /** By the id of their ASC. An avatar that was an ASC, null or a primitive is in the save already. */
  readonly avatars?: GameObjects;
  /** By the id of their ASC. */
  readonly owners?: GameObjects;
  /** By their own `id`. */
  readonly sourceObjects?: GameObjects;
  /** Return true to go on without it: an activation then ends as cancelled. Default: every misfit is an error. */
  readonly drop?: (misfit: Misfit) => boolean;
}
