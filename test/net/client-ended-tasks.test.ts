import { encode } from '@msgpack/msgpack';
import { expect, test } from 'vitest';
import { definitions } from '../../examples/duel/abilities.js';
import { createBody, createFighters } from '../../examples/duel/fighters.js';
import { requestsIn } from './wire/read-wire.js';
import { createStage } from './stage.js';

test('a client cannot strand an ability by ending its userConfirmed task', () => {
  const stage = createStage(definitions);
  createFighters(stage.world);
  const client = stage.join(['mage'], { connect: { avatarOf: (id: any) => createBody(id) } });
  stage.run(300);
  const send = client.link.client.send;
  client.link.client.send = (bytes: Uint8Array) =>
    send(encode(requestsIn(bytes, client.world).map((r) => (r[0] === 2 && r[3] ? [...r.slice(0, 4), 'end'] : r))));
  client.asc('mage').pressInput('fireball');
  client.asc('mage').confirmInput();
  stage.run(300);
  client.link.disconnect();
  stage.run(60_000);
  expect(stage.world.stats().activeAbilities).toBe(0);
});
