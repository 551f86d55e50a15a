import { expect, test } from 'vitest';
import { createWorld, defineEffect, record, replay } from 'xstate-abilities';

test('a replay diverges at a call that rolls no chance where the recording did, though the result is the same', () => {
  const world = createWorld({ seed: 1 });
  const asc = world.createAsc();
  const recorder = record(world);
  const stun = defineEffect({ id: 'stun', duration: 100, chance: 0.999 });
  expect(asc.applyEffect(stun).ok).toBe(true);
  const recording = recorder.stop();
  const divergences = [stun, defineEffect({ id: 'stun', duration: 100 })].map((definition) => {
    const played = replay(recording, { definitions: [definition] });
    played.seek(Infinity);
    return played.divergence?.call;
  });
  expect(divergences).toEqual([undefined, 'applyEffect']);
});
