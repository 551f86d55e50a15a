// An ASC's replicated state is a flat map. The first letter of an entry's name says what it is, and the rest which one.
import type { MontageInfo, MontageOutcome } from '../api/asc-events.js';
import type { Team } from '../api/asc-types.js';
import type { ModifierOp } from '../api/attribute-types.js';
import type { CueParameters } from '../api/cue-types.js';
import type { TagRelationship } from '../api/definition-types.js';
import type { EffectRules } from '../effects/definition/effect-rules.js';
import type { Vector } from '../api/target-data.js';
import type { Json } from '../validation/json.js';

/** `h`. Each attribute set is its id and the names that this viewer may see. */
export interface HeaderEntry {
  readonly sets: readonly (readonly [id: string, names: readonly string[]])[];
  readonly controlled: boolean;
  /** Whether this viewer is sent all its effects, and not only those with `replication: 'all'`. */
  readonly effects: boolean;
  readonly relationships: readonly TagRelationship[];
  readonly team?: Team;
}

/** `a` and a name: base and current, or one number for both. */
export type AttributeEntry = number | readonly [base: number, current: number];

/** `t` and a tag: its count, less what the viewer counts itself from effects and from its own activations. */
export type TagEntry = number;

/** `e` and a handle. Times are the server's milliseconds, and 0 for an infinite effect. */
export type EffectEntry = readonly [
  id: string,
  endsAt: number,
  duration: number,
  key: number,
  source: string | null,
  details: EffectDetails,
];

/** What differs from the usual. */
export interface EffectDetails {
  readonly level?: number;
  readonly stacks?: number;
  /** For the controlling client, how many hold it apart from the abilities that it runs too. */
  readonly holders?: number;
  readonly off?: true;
  /** The length of one application, if that is not the duration. */
  readonly full?: number;
  readonly magnitudes?: readonly number[];
  readonly tags?: readonly string[];
  readonly grantedTags?: readonly string[];
  readonly sourceTags?: readonly string[];
  readonly data?: Readonly<Record<string, Json>>;
  /** What one stack absorbs, and what is left. Only for a viewer who sees the attribute. */
  readonly shield?: readonly [amount: number, left: number];
  /** For an effect that is not among the shared definitions, or that a patch has changed. */
  readonly outline?: EffectOutline;
}

/** Enough of an effect's definition to stand in for it. */
export interface EffectOutline {
  readonly tags: readonly string[];
  readonly grantedTags: readonly string[];
  readonly modifiers: readonly { attribute: string; op: ModifierOp; channel: number }[];
  /** The amount is a placeholder. The real one is in the effect's details. */
  readonly absorb?: { readonly attribute: string; readonly amount: number };
}

export const outlineOf = ({ tags, grantedTags, modifiers, period, absorb }: EffectRules): EffectOutline => ({
  tags,
  grantedTags,
  modifiers: period === undefined ? modifiers.map(({ attribute, op, channel }) => ({ attribute, op, channel })) : [],
  ...(absorb && { absorb: { attribute: absorb.attribute, amount: 1 } }),
});

/** `c` and an id. `effect` is the handle of the effect that holds the cue, or 0. */
export type CueEntry = readonly [tag: string, parameters: CueParameters, key: number, effect: number];

/** `s` and a handle. */
export interface SpecEntry {
  readonly id: string;
  readonly level: number;
  readonly inputId?: string | number;
  readonly dynamicTags: readonly string[];
  readonly setByCaller?: Readonly<Record<string, number>>;
  readonly grantedBy?: number;
  readonly leaving?: true;
}

/** `r` and a spec's handle: the server is running it with no twin. */
export type RunningEntry = true;

/** `x` and a spec's handle: its instance's context when it was last idle. */
export type ContextEntry = Readonly<Record<string, Json>>;

/** `m`: the montage that is playing, and how the one before it stopped. */
export type MontageEntry = readonly [id: number, info: MontageInfo | null, lastOutcome: MontageOutcome];

/** A projectile's present leg, which belongs to no ASC and has a notice of its own. An ASC that is hidden from the viewer is null. */
export type ProjectileEntry = readonly [
  projectile: string,
  source: string | null,
  target: string | null,
  origin: Vector,
  direction: Vector,
  /** In the server's milliseconds. */
  startedAt: number,
  speed: number,
  length: number,
  turns: number,
  /** The viewer's own cast that launched it, or 0. */
  ref: number,
];
