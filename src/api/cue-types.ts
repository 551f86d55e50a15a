import type { Json } from '../validation/json.js';
import type { TagName } from '../validation/register.js';
import type { Asc } from './asc-types.js';
import type { EffectData } from './effect-types.js';

/** A cosmetic event, as a handler gets it. Any further parameters that the game gave are there too. */
export interface Cue {
  /** `executed` is a one-off. A lasting cue sends `active` and `whileActive`, and at its end `removed`. */
  readonly event: 'executed' | 'active' | 'whileActive' | 'removed';
  /** The cue's own tag, which may lie under the handler's. */
  readonly tag: TagName;
  readonly target: Asc;
  readonly source: Asc | undefined;
  /** For an effect, the magnitude of its first modifier. */
  readonly magnitude: number | undefined;
  readonly level: number | undefined;
  /** The id of the effect that sent it. */
  readonly effect: string | undefined;
  /** That effect's data. */
  readonly data?: EffectData;
  /** The id of the ability that applied it. */
  readonly ability?: string;
  /** That ability's source object, and the effect's set-by-caller values. A server does not send these two. */
  readonly sourceObject?: unknown;
  readonly setByCaller?: Readonly<Record<string, number>>;
  readonly location: Readonly<{ x: number; y: number; z?: number }> | undefined;
  readonly [parameter: string]: unknown;
}

/** Data for a cue's handler: `magnitude`, `location`, the id of a `source`, or anything else of the game's. */
export type CueParameters = Readonly<Record<string, Json | undefined>>;
