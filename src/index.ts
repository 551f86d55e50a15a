export { createTagContainer } from './tags/tag-container.js';
export { defineAttributes } from './effects/attributes/define-attributes.js';
export { defineEffect } from './effects/definition/define-effect.js';
export { formula } from './data/formulas/magnitude.js';
export { parseDefinitions } from './data/parse-definitions.js';
export { DefinitionsError } from './data/reading/mistakes.js';
export { defineAbility } from './asc/authoring/define-ability.js';
export { defineAbilitySet } from './asc/authoring/define-ability-set.js';
export { setupAbility } from './asc/authoring/setup-ability.js';
export { describeAbility } from './asc/describe-ability.js';
export { describeEffect } from './asc/describe-effect.js';
export { targetIds, targetPoint } from './api/target-data.js';
export { createWorld } from './world/create-world.js';
export { ascLogic } from './world/asc-logic.js';
export { forkWorld } from './world/fork/fork-world.js';
export { restoreWorld } from './world/save/restore-world.js';
export { redefine } from './world/patch/redefine.js';
export { record } from './world/replay/record.js';
export { replay } from './world/replay/replay.js';
export { defineTask } from './tasks/define-task.js';
export { defineTargeter } from './tasks/targeting/define-targeter.js';
export { indexSpatial } from './world/index-spatial.js';
export { defineProjectile } from './projectiles/define-projectile.js';
export { getProjectiles, launchProjectile, redirectProjectile, removeProjectile } from './projectiles/commands.js';
export * from './tasks/library/index.js';

export type { AttributeName, Meta, Register, TagName } from './validation/register.js';
export type { ParsedDefinitions } from './data/parse-definitions.js';
export type { Known } from './data/reading/known.js';
export type { DefinitionsData } from './data/definitions/file.js';
export type { Json } from './validation/json.js';
export type { TagContainer } from './tags/tag-container.js';
export type { TagQuery, TagRequirements } from './tags/tag-query.js';
export type { TagList } from './tags/tag-table.js';
export type {
  AttributeChange,
  AttributeConfig,
  AttributeExecuted,
  AttributeExecution,
  AttributeSet,
  AttributeExplanation,
  ModifierOp,
} from './api/attribute-types.js';
export type {
  CalculationContext,
  EffectConfig,
  EffectContext,
  EffectData,
  EffectDefinition,
  EffectInfo,
  EffectOptions,
  EffectQuery,
  EffectRefusal,
  EffectResult,
  EffectSpec,
  ExecutedModifier,
  ExecutionContext,
  HeldModifier,
  Magnitude,
  Modifier,
  EffectChanges,
} from './api/effect-types.js';
export type { FormulaOptions } from './data/formulas/magnitude.js';
export type { Cue, CueParameters } from './api/cue-types.js';
export type { Curve, CurveData } from './api/curve-types.js';
export type { Subscription } from './kernel/emitter.js';
export type {
  AbilityConfig,
  AbilityHookContext,
  AbilityDefinition,
  AbilitySet,
  AbilitySetConfig,
  Cooldown,
  ActivationGroup,
  AdditionalCost,
  TagRelationship,
  TagResponse,
} from './api/definition-types.js';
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
  PressOptions,
  TagHolder,
} from './api/ability-types.js';
export type { Asc, Team } from './api/asc-types.js';
export type { AbilityDescription, DescribeOptions } from './asc/describe-ability.js';
export type { EffectDescription } from './asc/describe-effect.js';
export type { AscEvent, AscEventOf, EndCause, MontageInfo, MontageOutcome, RejectionReason } from './api/asc-events.js';
export type { AscCommand } from './api/asc-commands.js';
export type { Target, TargetData, TargetPreview, Vector } from './api/target-data.js';
export type { AnyDefinition, AscOptions, SavedWorld, World, WorldOptions, WorldStats } from './api/world-types.js';
export type { Misfit } from './world/patch/patch-types.js';
export type { ForkOptions } from './world/fork/fork-types.js';
export type { RestoreOptions } from './world/save/restore-types.js';
export type {
  Divergence,
  Recorder,
  RecordOptions,
  Recording,
  Replay,
  ReplayOptions,
} from './world/replay/replay-types.js';
export type { Montage } from './tasks/library/montage-timeline.js';
export type { Task, TaskConfig, TaskLogic } from './api/task-types.js';
export type { Targeter, TargeterConfig, TargeterFactory, TargetFilter, Targeting } from './api/targeting-types.js';
export type {
  LaunchOptions,
  ProjectileConfig,
  ProjectileDefinition,
  ProjectileEventData,
  ProjectileInfo,
  RedirectOptions,
} from './api/projectile-types.js';
export type { RayHit, Spatial, SpatialIndex } from './api/spatial-types.js';
export type { Confirmation } from './machines/wait-target-data-machine.js';
export type { AscSnapshot } from './api/asc-snapshot.js';
export type { RedefineOptions, Renames } from './world/patch/patch-types.js';
