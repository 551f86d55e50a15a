export { explore } from './explore.js';
export type { Coverage, Exploration, ExploreFailure, ExploreOptions } from './explore-types.js';
export { simulate } from './simulate/simulate.js';
export type { Policy, SimulateOptions, Simulation } from './simulate/simulate-types.js';
export { joinClient } from './network/join-client.js';
export type { JoinOptions, TestNetwork } from './network/join-client.js';
