export { createWorld } from './create-world.js';
export type { AnyDefinition, AscOptions, SavedWorld, World, WorldOptions, WorldStats } from './world-types.js';
export { restoreWorld } from './save/restore-world.js';
export type { Misfit, RestoreOptions } from './save/restore-types.js';
