import type { InspectionEvent, Observer } from 'xstate';
import type { Subscription } from '../kernel/emitter.js';
import type { TagList } from '../tags/tag-table.js';
import type { TagName } from '../validation/register.js';
import type { Asc, Team } from './asc-types.js';
import type { AttributeSet } from './attribute-types.js';
import type { Cue } from './cue-types.js';
import type { AbilityDefinition, AbilitySet, TagRelationship, TagResponse } from './definition-types.js';
import type { EffectDefinition } from './effect-types.js';
import type { ProjectileDefinition } from './projectile-types.js';
import type { Spatial } from './spatial-types.js';
import type { Targeter } from './targeting-types.js';

/** Anything that a save or a peer can name by id. */
export type AnyDefinition =
  | AttributeSet
  | EffectDefinition
  | AbilityDefinition
  | AbilitySet
  | ProjectileDefinition
  | ((params: never) => Targeter);

/** The argument of `createWorld`. */
export interface WorldOptions {
  /** Starts `world.random()`. Default 0. */
  readonly seed?: number | string;
  /** What a save or a peer may name by id. What a definition refers to is included, but not what a body only uses. */
  readonly definitions?: readonly AnyDefinition[];
  /** Default `authority`: single player, or a server. */
  readonly role?: 'authority' | 'client';
  /** With a list, any other tag is an error. */
  readonly tags?: TagList | readonly string[];
  /** How many tag names the world may meet besides those of its list. A name is kept for good. Default 32,768. */
  readonly tagLimit?: number;
  /** The game's geometry. What is left out comes from the default, which reads avatars. */
  readonly spatial?: Partial<Spatial>;
  /** Gets what user code throws. Without it, the first error is rethrown from the outermost call, after settling. */
  readonly onError?: (
    error: unknown,
    context: { readonly asc: Asc | undefined; readonly ability: AbilityDefinition | undefined },
  ) => void;
  /** Default: the console. */
  readonly onWarning?: (message: string) => void;
  /** XState's `inspect`, for every actor of the world. */
  readonly inspect?: Observer<InspectionEvent> | ((event: InspectionEvent) => void);
  readonly ignoreCosts?: boolean;
  readonly ignoreCooldowns?: boolean;
}

/** The argument of `world.createAsc`. */
export interface AscOptions {
  /** Unique in its world. Default: one is made up. */
  readonly id?: string;
  readonly attributes?: readonly AttributeSet[];
  /** Default: the ASC itself. */
  readonly owner?: unknown;
  /** The body that it drives. Default: the ASC itself. With null, nothing activates. */
  readonly avatar?: unknown;
  /** What a filter's `relation` compares. Default: none, which makes it everyone else's enemy. */
  readonly team?: Team;
  readonly tagRelationships?: readonly TagRelationship[];
  readonly tagResponses?: readonly TagResponse[];
  /** Which clients are sent its active effects: all (`full`), the controlling one (`mixed`, the default) or none. */
  readonly replication?: 'full' | 'mixed' | 'minimal';
}

/** How much is alive in a world. */
export interface WorldStats {
  readonly ascs: number;
  readonly instances: number;
  readonly activeAbilities: number;
  readonly tasks: number;
  readonly effects: number;
  readonly timers: number;
  readonly listeners: number;
}

/** A result of `world.save()`: plain JSON. Its other fields are the library's, and docs/saving.md describes them. */
export interface SavedWorld {
  readonly format: 'xstate-abilities/save';
  readonly version: number;
}

/** A clock, a seeded random generator and the ASCs that share them. Times are milliseconds. */
export interface World {
  /** Inside a timer, that timer's own deadline. */
  readonly now: number;
  readonly role: 'authority' | 'client';
  readonly spatial: Required<Spatial>;
  /** Throws if the id is taken. */
  createAsc(options?: AscOptions): Asc;
  getAsc(id: string): Asc | undefined;
  /** Oldest first. */
  getAscs(): Asc[];
  /** Moves time on, and fires each due timer at its own deadline. Throws when called from inside a callback. */
  tick(ms: number): void;
  /** From 0 up to, but not including, 1. */
  random(): number;
  /** The most specific handler of a cue runs. With `bubble`, its parent's runs too. */
  onCue(tag: TagName, handler: (cue: Cue) => void, options?: { readonly bubble?: boolean }): Subscription;
  /** All of its state as JSON, for `restoreWorld`. Throws inside a callback, on a client, and for what cannot be saved. */
  save(): SavedWorld;
  stats(): WorldStats;
  /** Destroys every ASC. Safe to call twice. */
  destroy(): void;
}
