export { defineTargeter } from './define-targeter.js';
export type { Targeter, TargeterConfig, TargeterFactory, Targeting } from './define-targeter.js';
export { radius } from './radius.js';
export type { Spatial } from './spatial.js';
export { waitTargetData } from '../wait-target-data.js';
