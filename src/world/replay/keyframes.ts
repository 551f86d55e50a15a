import type { Activation } from '../../asc/state/activation.js';
import type { Timer } from '../../kernel/timer.js';
import type { Encoder } from '../save/encoder.js';
import { lean } from '../save/records.js';
import { saveWorld } from '../save/save-world.js';
import type { WorldState } from '../world-state.js';
import type { Checksum } from './checksum.js';
import type { Keyframe } from './recording-format.js';
import { saveServed } from './server-recorder.js';

/** A cast that began before a `redefine` runs on a chart that no replay has. */
export function findOutdatedCast(world: WorldState): Activation | undefined {
  for (const { activations } of world.ascs.values())
    for (const activation of activations) if (activation.outdated) return activation;
  return undefined;
}

/** The state before the call with this index. Undefined if the world holds something that cannot be saved just now. */
export function takeKeyframe(
  call: number,
  encoder: Encoder,
  checksum: Checksum,
  idOf: (timer: Timer) => number,
): Keyframe | undefined {
  const { world } = encoder;
  if (findOutdatedCast(world)) return undefined;
  try {
    const start = saveWorld(world, 'record', encoder);
    return lean<Keyframe>({ call, start, served: saveServed(world, idOf), shares: checksum.saveShares() });
  } catch {
    // A replay gets past this moment from the keyframe before it.
    return undefined;
  }
}
