import type { WorldOptions } from '../../api/world-types.js';

/** Something that is running, or is in a save, and that the new definitions cannot take up. */
export interface Misfit {
  /** A running `activation`, a granted `ability`, a lasting `effect`, a `projectile` in flight, an `attribute` that is gone, or a `tag` that is no longer listed. */
  readonly kind: 'activation' | 'ability' | 'effect' | 'attribute' | 'tag' | 'projectile';
  /** The id of its definition, or its name. */
  readonly id: string;
  /** The id of its ASC. */
  readonly asc: string;
  /** What the error would say of it. */
  readonly reason: string;
}

/** What has been renamed, each from its old name to its new one. */
export interface Renames {
  readonly abilities?: Readonly<Record<string, string>>;
  readonly effects?: Readonly<Record<string, string>>;
  readonly attributes?: Readonly<Record<string, string>>;
  /** A tag takes those under it along. */
  readonly tags?: Readonly<Record<string, string>>;
  /** For each ability's id, its states by key or by path: `{ fireball: { aim: 'aiming', 'cast.wait': 'cast.windUp' } }`. */
  readonly states?: Readonly<Record<string, Readonly<Record<string, string>>>>;
}

/** What `redefine` and `restoreWorld` are told of a patch. */
export interface PatchOptions {
  readonly renames?: Renames;
  /** Return true to go on without it: an activation then ends as cancelled. Default: every misfit is an error. */
  readonly drop?: (misfit: Misfit) => boolean;
}

/** The options of `redefine`. */
export interface RedefineOptions extends PatchOptions {
  /** The world's new tag list. Default: the one that it has, with the renames made in it. */
  readonly tags?: WorldOptions['tags'];
}
