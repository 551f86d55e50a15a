import type { ModifierOp } from '../../api/attribute-types.js';
import type {
  EffectConfig,
  EffectDefinition,
  EffectQuery,
  EffectResult,
  ExecutedModifier,
  GrantedAbility,
  Immunity,
  Stacking,
} from '../../api/effect-types.js';
import type { TagRequirements } from '../../tags/tag-query.js';
import type { Definition } from '../../validation/definition.js';
import type { AttributeName, TagName } from '../../validation/register.js';
import type { CalculationRules, CaptureRules, MagnitudeRules } from './magnitude.js';

export interface ModifierRules {
  readonly attribute: AttributeName;
  readonly op: ModifierOp;
  readonly magnitude: MagnitudeRules;
  readonly channel: number;
  readonly sourceRequirements: TagRequirements | undefined;
  readonly targetRequirements: TagRequirements | undefined;
  /** What it reads live. */
  readonly live: readonly CaptureRules[];
  /** Its name in errors. */
  readonly purpose: string;
}

/** A checked effect definition, with every list present. */
export interface EffectRules extends EffectDefinition, Definition {
  readonly kind: 'effect';
  readonly label: string;
  readonly duration: MagnitudeRules | 'infinite' | undefined;
  readonly period: MagnitudeRules | undefined;
  readonly executeOnApplication: boolean;
  readonly periodInhibition: NonNullable<EffectConfig['periodInhibition']>;
  readonly modifiers: readonly ModifierRules[];
  readonly executions: readonly CalculationRules<readonly ExecutedModifier[] | void>[];
  readonly conditionalEffects: readonly {
    readonly effect: EffectRules;
    readonly sourceRequirements?: TagRequirements;
  }[];
  readonly grantedTags: readonly TagName[];
  readonly grantedAbilities: readonly GrantedAbility[];
  readonly blockAbilitiesWithTags: readonly string[];
  readonly cancelAbilitiesWithTags: readonly string[];
  readonly applicationRequirements: TagRequirements | undefined;
  readonly ongoingRequirements: TagRequirements | undefined;
  readonly removalRequirements: TagRequirements | undefined;
  readonly chance: number | undefined;
  readonly canApply: EffectConfig['canApply'];
  readonly immunities: readonly Immunity[];
  readonly absorb:
    { readonly attribute: AttributeName; readonly amount: MagnitudeRules; readonly query?: EffectQuery } | undefined;
  readonly removeEffects: readonly EffectQuery[];
  readonly followOn: Readonly<Partial<Record<'applied' | 'expired' | 'removed', readonly EffectRules[]>>> | undefined;
  readonly stacking: Stacking | undefined;
  readonly cues: readonly string[];
  readonly replication: EffectConfig['replication'];
  /** Everything that any of its magnitudes and executions reads. */
  readonly captures: readonly CaptureRules[];
  readonly setByCallerNames: readonly string[];
  /** Whether a change of the target's tags can matter to it. */
  readonly watchesTags: boolean;
  /** Its modifier, when it has just one and that is a plain number: the common case, which needs no planning. */
  readonly fixedModifier: ModifierRules | undefined;
  /** If it is instant and that modifier is all that it executes, its result when the change is the whole magnitude. */
  readonly fixedResult: EffectResult | undefined;
}
