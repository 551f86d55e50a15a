export { defineAbility } from './define-ability.js';
export { defineAbilitySet } from './ability-sets.js';
export { setupAbility } from './setup-ability.js';
export type {
  AbilityConfig,
  AbilityHookContext,
  AbilityDefinition,
  AbilitySet,
  AbilitySetConfig,
  ActivationGroup,
  AdditionalCost,
  TagRelationship,
  TagResponse,
} from './definition-types.js';
export type {
  Ability,
  AbilityRef,
  AbilitySpec,
  ActivationFailure,
  ActivationOptions,
  ActivationRefusal,
  ActivationResult,
  EventPayload,
  FailedCheck,
  GameplayEvent,
  GrantOptions,
  InputId,
  TagHolder,
} from './ability-types.js';
export type { Asc } from './asc-types.js';
export type { AscEvent, AscEventOf, MontageInfo, MontageOutcome } from './asc-events.js';
export type { AscCommand } from './command-names.js';
export { targetIds, targetPoint } from './target-data.js';
export type { Target, TargetData, TargetPreview, Vector } from './target-data.js';
