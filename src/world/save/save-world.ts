import { fail } from '../../validation/checks.js';
import type { WorldState } from '../world-state.js';
import { Encoder } from './encoder.js';
import { copy, lean, some } from './records.js';
import { saveAsc, saveBasics } from './save-asc.js';
import { SAVE_FORMAT, SAVE_VERSION, type WorldRecord } from './save-format.js';

function saveFeatures(encoder: Encoder): WorldRecord['features'] {
  const saved = [...encoder.world.features]
    .filter(([, { records }]) => records.size > 0)
    .map(
      ([name, feature]) =>
        [name, Array.from(feature.records.values(), (record) => feature.save(record, encoder))] as const,
    );
  return saved.length > 0 ? Object.fromEntries(saved) : undefined;
}

/** `caller` is the name that a refusal goes under. */
export function saveWorld(world: WorldState, caller: string, encoder = new Encoder(world)): WorldRecord {
  if (world.depth > 0) fail(caller, 'it cannot be called from inside a tick or any other callback of the world.');
  if (world.role === 'client') fail(caller, 'a client holds only a part of the game. Use the world of the server.');
  if (world.destroyed) fail(caller, 'the world is destroyed.');
  const { now, carry, orders } = world.clock;
  for (const asc of world.ascs.values()) encoder.meet(asc);
  return lean<WorldRecord>({
    format: SAVE_FORMAT,
    version: SAVE_VERSION,
    clock: { now, carry, orders },
    random: [...world.generator.state],
    lastId: world.lastId,
    ascs: Array.from(world.ascs.values(), (asc) => saveAsc(encoder, asc)),
    features: saveFeatures(encoder),
    destroyed: some(encoder.destroyed.keys(), (asc) => saveBasics(encoder, asc)),
    departed: some(world.departed, copy),
  });
}
