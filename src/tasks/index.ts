export { defineTask } from './define-task.js';
export type { Task, TaskConfig, TaskLogic } from './task-types.js';
export { waitDelay } from './wait-delay.js';
export { waitGameplayEvent } from './wait-gameplay-event.js';
export { waitInputPress } from './wait-input-press.js';
export { waitInputRelease } from './wait-input-release.js';

export * from './targeting/index.js';
