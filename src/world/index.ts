export { createWorld } from './create-world.js';
export type { AnyDefinition, AscOptions, SavedWorld, World, WorldOptions, WorldStats } from './world-types.js';
export { restoreWorld } from './save/restore-world.js';
export type { Misfit, RestoreOptions } from './save/restore-types.js';
export { record } from './replay/record.js';
export { replay } from './replay/replay.js';
export type { Divergence, Recorder, Recording, Replay, ReplayOptions } from './replay/replay-types.js';
