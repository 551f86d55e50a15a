import type { SpatialIndex } from '../api/spatial-types.js';
import type { World } from '../api/world-types.js';
import { BodyIndex } from '../spatial/body-index.js';
import { worldStateOf } from './create-world.js';

/**
 * Backs the default `overlap` and `raycast` with an index, which gives the same answers in the same order. It reads
 * positions when it is first asked in a tick or after one, and follows `spatial.move`, ASCs and avatars at once.
 *
 * @example
 * indexSpatial(world); // once
 * const near = world.spatial.overlap({ x: 50, y: 0 }, 8);
 */
export function indexSpatial(world: World): SpatialIndex {
  const index = (worldStateOf(world, 'indexSpatial').geometry.index ??= new BodyIndex(world));
  return { refresh: () => index.clear() };
}
