export { defineTask } from './define-task.js';
export type { Task, TaskConfig, TaskLogic } from './task-types.js';
export { waitDelay } from './wait-delay.js';
export { waitGameplayEvent } from './wait-gameplay-event.js';
export { waitInputPress } from './wait-input-press.js';
export { waitInputRelease } from './wait-input-release.js';
export { waitTargetData } from './wait-target-data.js';

export { defineTargeter } from './targeting/define-targeter.js';
export type { Targeter, TargeterConfig, TargeterFactory, Targeting } from './targeting/define-targeter.js';
export { radius } from './targeting/radius.js';
export type { Spatial } from './targeting/spatial.js';
