export { defineAttributes } from './define-attributes.js';
export type { AttributeConfig, AttributeSet } from './define-attributes.js';
export { defineEffect } from './define-effect.js';
export { parseDefinitions } from './parse-definitions.js';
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
} from './effect-types.js';
export type { AttributeExplanation } from './explain-attribute.js';
export type { Cue } from './cues.js';
export type { Curve, CurveData } from './curve.js';
export type { Subscription } from './emitter.js';
