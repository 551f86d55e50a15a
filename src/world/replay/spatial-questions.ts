import { hashOf } from '../../kernel/hash.js';
import type { WorldState } from '../world-state.js';
import { LenientEncoder } from './checksum.js';

type Methods = Record<string, (...args: unknown[]) => unknown>;

/**
 * Puts `answer` between a world and its geometry, which is how a recording follows avatars that the game moves. `ask`
 * gets the geometry's own answer. Returns what undoes it.
 */
export function interceptSpatial(
  world: WorldState,
  listening: () => boolean,
  answer: (question: number, ask: () => unknown) => unknown,
): () => void {
  const spatial = world.api.spatial as unknown as Methods;
  const own = { ...spatial };
  let asking = false;
  // A spawn calls back into the world, so a replay has to run it again.
  for (const name of Object.keys(own).filter((each) => each !== 'spawn')) {
    spatial[name] = (...args) => {
      if (asking || !listening()) return own[name]!(...args);
      asking = true;
      try {
        return answer(hashOf([name, new LenientEncoder(world).encode(args, name, '')]), () => own[name]!(...args));
      } finally {
        asking = false;
      }
    };
  }
  const ours = { ...spatial };
  // Under a later interceptor it stays in place, and is no longer listening.
  return () => Object.keys(own).forEach((name) => spatial[name] === ours[name] && (spatial[name] = own[name]!));
}
