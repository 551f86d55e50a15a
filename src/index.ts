export { createWorld } from './world/create-world.js';
export type { AnyDefinition, AscOptions, World, WorldOptions, WorldStats } from './world/world-types.js';

export type { AttributeName, Register, TagName } from './validation/register.js';
export type { Json } from './validation/json.js';
export { createTagContainer } from './tags/tag-container.js';
export type { TagContainer } from './tags/tag-container.js';
export type { TagQuery, TagRequirements } from './tags/tag-query.js';
export type { TagList } from './tags/tag-table.js';

export { defineAttributes } from './effects/define-attributes.js';
export type { AttributeConfig, AttributeSet } from './effects/define-attributes.js';
export { defineEffect } from './effects/define-effect.js';
export type {
  CalculationContext,
  EffectConfig,
  EffectDefinition,
  EffectInfo,
  EffectOptions,
  EffectQuery,
  EffectResult,
  EffectSpec,
  Magnitude,
  Modifier,
} from './effects/effect-types.js';
export type { AttributeExplanation } from './effects/explain-attribute.js';
export type { Cue } from './effects/cues.js';
export type { Curve, CurveData } from './effects/curve.js';
export type { Subscription } from './effects/emitter.js';

export { defineAbility } from './asc/define-ability.js';
export { defineAbilitySet } from './asc/ability-sets.js';
export { setupAbility } from './asc/setup-ability.js';
export type {
  AbilityConfig,
  AbilityContext,
  AbilityDefinition,
  AbilitySet,
  AbilitySetConfig,
  AdditionalCost,
  TagRelationship,
  TagResponse,
} from './asc/definition-types.js';
export type {
  Ability,
  AbilityRef,
  AbilitySpec,
  ActivationOptions,
  ActivationRefusal,
  ActivationResult,
  EventPayload,
  FailedCheck,
  GameplayEvent,
  GrantOptions,
  TagHolder,
} from './asc/ability-types.js';
export type { Asc } from './asc/asc-types.js';
export type { AscEvent, AscEventOf, MontageInfo } from './asc/asc-events.js';
export type { AscCommand } from './asc/command-names.js';
export { targetIds, targetPoint } from './asc/target-data.js';
export type { Target, TargetData, TargetPreview, Vector } from './asc/target-data.js';

export * from './tasks/index.js';
