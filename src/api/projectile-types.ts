import type { Asc } from './asc-types.js';
import type { EffectDefinition, EffectOptions } from './effect-types.js';
import type { TargetData, Vector } from './target-data.js';
import type { TargetFilter } from './targeting-types.js';
import type { Meta } from '../validation/register.js';

/** The argument of `defineProjectile`. Distances are in the game's own units. */
export interface ProjectileConfig {
  readonly id: string;
  /** In units a second. */
  readonly speed: number;
  /** How far it flies, from its launch and again from each bounce or redirect. */
  readonly range: number;
  /** Default 0. */
  readonly radius?: number;
  /** What it can hit, judged against its source at the moment of contact. Default: every body but its source. */
  readonly filter?: TargetFilter;
  /** Applied to each body that it hits, as one spell. The set-by-caller value `hit` says which hit this is, from 0. */
  readonly effects?: readonly EffectDefinition[];
  /** It ends after this many hits, or with Infinity pierces all. Default 1. */
  readonly maxHits?: number;
  /** Follows its target, and passes through other bodies and scenery. It ends if the target goes, or fails the filter. */
  readonly homing?: boolean;
  /** After a hit it turns to the nearest target not yet hit, within this range of the last one. It needs `maxHits`. */
  readonly bounce?: { readonly range: number };
  /** With false, a server with `rewind` tests it against bodies as they stand, and not as its shooter sees them. Default true. */
  readonly rewind?: boolean;
  /** With `all`, even clients from which its source is hidden are sent it, and so learn where it came from. */
  readonly replication?: 'all';
  /** Any JSON of the game's own, such as a sprite's name. */
  readonly meta?: Meta;
}

/** A result of `defineProjectile`. */
export interface ProjectileDefinition extends ProjectileConfig {
  readonly kind: 'projectile';
  readonly radius: number;
  readonly maxHits: number;
}

/** Where a projectile is sent: a point, an ASC or its id, or target data. Of target data, a homing one takes the first ASC, and any other the first point, or else that ASC. */
export type ProjectileAim = Vector | Asc | string | TargetData;

/** The options of `launchProjectile`. Those of an application are for its effects. */
export interface LaunchOptions extends Omit<EffectOptions, 'source'> {
  readonly to: ProjectileAim;
  /** Default: the caster's position. */
  readonly from?: Vector;
}

/** The options of `redirectProjectile`. */
export interface RedirectOptions {
  readonly to: ProjectileAim;
  /** Whose projectile it is from now on. Default: no change. */
  readonly source?: Asc;
}

/** A projectile in flight, as it is now. */
export interface ProjectileInfo {
  /** A client's own projectile keeps the id that it had before the server agreed. */
  readonly id: number;
  readonly projectile: ProjectileDefinition;
  /** It may have been destroyed. Undefined on a client that does not have it. */
  readonly source: Asc | undefined;
  readonly position: Vector;
  /** A unit vector. */
  readonly direction: Vector;
}

/** The `data` of the gameplay events `Projectile.Incoming`, `Projectile.Hit` and `Projectile.Ended`. */
export interface ProjectileEventData {
  /** For `removeProjectile` and `redirectProjectile`. */
  readonly id: number;
  /** The id of its definition. */
  readonly projectile: string;
  /** Which hit this is, from 0. At the end, how many there were. */
  readonly hit: number;
  /** Why it ended: its last hit, the end of its range, scenery, the loss of a homing target, or `removeProjectile`. */
  readonly reason?: 'spent' | 'range' | 'scenery' | 'lost' | 'removed';
}
