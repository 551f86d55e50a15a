export { explore } from './explore.js';
export type { Coverage, Exploration, ExploreFailure, ExploreOptions } from './explore-types.js';
