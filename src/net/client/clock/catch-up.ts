import type { ClientState } from '../client-state.js';
import type { Replica } from '../replica.js';
import { CLOCK_SLACK } from './server-clock.js';

/**
 * Moves the server's projectiles and the ends of its effects after this client's clock has stood still, and those ends
 * after it has jumped on waking. The world's own time is the game's, and is left alone. `answered` is whether the message
 * answers a request. Adds the replicas that have changed to `touched`.
 */
export function catchUp(client: ClientState, answered: boolean, lowestShift: number, touched: Set<Replica>): void {
  const { clock, replicas, projectiles } = client;
  const highestShift = clock.highestShift(answered);
  projectiles.catchUp(highestShift);
  for (const replica of replicas.values()) {
    for (const effect of replica.effects.values()) {
      const late = effect.shift > highestShift + CLOCK_SLACK;
      // A predicted effect is early on purpose.
      const early = effect.estimated && effect.shift < lowestShift - CLOCK_SLACK;
      if (!(late || early) || effect.endsAt === Infinity || replica.asc.destroyed) continue;
      const shift = late ? highestShift : lowestShift;
      effect.endsAt += shift - effect.shift;
      effect.shift = shift;
      effect.estimated = true;
      touched.add(replica);
    }
  }
}
