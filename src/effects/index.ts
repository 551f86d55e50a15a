export { defineAttributes } from './define-attributes.js';
export type { AttributeChange, AttributeConfig, AttributeExecution, AttributeSet } from './define-attributes.js';
export { defineEffect } from './define-effect.js';
export { parseDefinitions } from './parse-definitions.js';
export type {
  CalculationContext,
  EffectConfig,
  EffectDefinition,
  EffectInfo,
  EffectOptions,
  EffectQuery,
  EffectRefusal,
  EffectResult,
  EffectSpec,
  ExecutedModifier,
  HeldModifier,
  Magnitude,
  Modifier,
} from './effect-types.js';
export type { AttributeExplanation } from './explain-attribute.js';
export type { EffectChanges } from './update-effect.js';
export type { ModifierOp } from './formula.js';
export type { Cue, CueParameters } from './cues.js';
export type { Curve, CurveData } from './curve.js';
export type { Subscription } from './emitter.js';
