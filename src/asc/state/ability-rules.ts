import type { AnyMachineSnapshot, AnyStateMachine } from 'xstate';
import type { AbilityConfig, AbilitySetConfig, ActivationGroup } from '../../api/definition-types.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import type { MagnitudeRules } from '../../effects/definition/magnitude.js';
import type { Cause } from '../../kernel/cascade.js';
import { oneOf, type Check } from '../../validation/checks.js';
import { definitionOf, type Definition } from '../../validation/definition.js';

export const tagListNames = [
  'tags',
  'activationOwnedTags',
  'activationRequiredTags',
  'activationBlockedTags',
  'sourceRequiredTags',
  'sourceBlockedTags',
  'targetRequiredTags',
  'targetBlockedTags',
  'blockAbilitiesWithTags',
  'cancelAbilitiesWithTags',
] as const;

type Defaulted =
  | (typeof tagListNames)[number]
  | 'instancing'
  | 'triggers'
  | 'additionalCosts'
  | 'activationPolicy'
  | 'activationGroup'
  | 'netExecution'
  | 'netSecurity';

/** A checked ability definition. */
export interface AbilityRules
  extends
    Omit<AbilityConfig, Defaulted | 'cost' | 'cooldown' | 'charges' | 'values'>,
    Required<Pick<AbilityConfig, Defaulted>>,
    Definition {
  readonly kind: 'ability';
  readonly label: string;
  /** Stands for a grant of it in a chain of reactions, where the definition itself stands for a run. */
  readonly granting: Cause;
  readonly cost: EffectRules | undefined;
  /** For the definition's public form. The rules read `cooldowns`. */
  readonly cooldown: EffectRules | readonly EffectRules[] | undefined;
  readonly cooldowns: readonly EffectRules[];
  /** A stacking effect with one stack for each spent charge, so that charges are saved and predicted like any effect. */
  readonly charges: EffectRules | undefined;
  /** `charges.max`, or 0. A plain number is also the limit of that effect's stacks, which otherwise have none. */
  readonly maxCharges: MagnitudeRules;
  readonly values: Readonly<Record<string, MagnitudeRules>>;
  /** Magnitudes are worked out for an effect. This one, which is never applied, gives `values` the ability's name and tags. */
  readonly asEffect: EffectRules;
  /** Whether cost, cooldown and recharge are plain numbers, which cannot fail to be worked out. */
  readonly paysFixedAmounts: boolean;
  /** The chart that its instances run: the lifecycle, with `machine` inside. */
  readonly lifecycle: AnyStateMachine;
  /** That chart's snapshot before any activation. */
  readonly idle: AnyMachineSnapshot;
}

export const abilityDefinition: Check<AbilityRules> = definitionOf('ability');

export const activationGroup: Check<ActivationGroup> = oneOf(
  'independent',
  'exclusiveReplaceable',
  'exclusiveBlocking',
);

export const isLocalPolicy = (policy: AbilityConfig['netExecution']): boolean =>
  policy === 'localPredicted' || policy === 'localOnly';

export type AbilitySetRules = Required<AbilitySetConfig> & Definition;
