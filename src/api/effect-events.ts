import type { AttributeName, TagName } from '../validation/register.js';
import type { Asc } from './asc-types.js';
import type { EffectContext, EffectDefinition } from './effect-types.js';

/** What every event about an effect carries. The handle of an instant effect is 0. */
export interface EffectEventFields extends EffectContext {
  readonly effect: EffectDefinition;
  readonly handle: number;
  readonly source: Asc | undefined;
  readonly target: Asc;
  readonly level: number;
  /** The effect's own tags and its spec's. */
  readonly tags: readonly TagName[];
  readonly grantedTags: readonly TagName[];
  /** The source's tags when the spec was made. */
  readonly sourceTags: readonly TagName[];
}

export type EffectEvent =
  /** The current value has changed. */
  | ({
      readonly type: 'attribute.changed';
      readonly attribute: AttributeName;
      readonly from: number;
      readonly to: number;
      readonly source: Asc | undefined;
      readonly effect: EffectDefinition | undefined;
    } & EffectContext)
  /** A count has changed. It is sent for the tag and for each ancestor. */
  | { readonly type: 'tag.changed'; readonly tag: TagName; readonly count: number; readonly previous: number }
  /** An effect was executed on, stored on or stacked on this ASC. */
  | ({ readonly type: 'effect.applied' } & EffectEventFields)
  /** The same, told to the source. */
  | ({ readonly type: 'effect.appliedBySelf' } & EffectEventFields)
  /** Its modifiers and tags are already gone. */
  | ({ readonly type: 'effect.removed'; readonly expired: boolean } & EffectEventFields)
  | ({ readonly type: 'effect.stackChanged'; readonly from: number; readonly to: number } & EffectEventFields)
  /** Refused by the immunity of the effect with the handle `by`. */
  | ({ readonly type: 'effect.blocked'; readonly by: number } & EffectEventFields);
