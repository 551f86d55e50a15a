export { createWorld } from './create-world.js';
export type { AnyDefinition, AscOptions, World, WorldOptions, WorldStats } from './world-types.js';
