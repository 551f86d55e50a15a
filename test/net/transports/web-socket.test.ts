import { execFile } from 'node:child_process';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { setImmediate as turn } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { createWorld } from 'xstate-abilities';
import { connect, fromWebSocket, serve } from 'xstate-abilities/net';
import { definitions } from '../../../examples/duel/abilities.js';
import { createFighters } from '../../../examples/duel/fighters.js';
import { metered } from '../stage.js';
import { bytes, record } from './ends.js';

async function listen(options = {}) {
  const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0, ...options });
  onTestFinished(() => {
    for (const socket of sockets.clients) socket.terminate();
    sockets.close();
  });
  await once(sockets, 'listening');
  const url = `ws://127.0.0.1:${(sockets.address() as AddressInfo).port}`;
  const next = async () => (await once(sockets, 'connection'))[0] as WebSocket;
  const pair = async () => {
    const near = new WebSocket(url);
    const [far] = await Promise.all([next(), once(near, 'open')]);
    return { near, far };
  };
  return { url, next, pair };
}
const closed = (socket: WebSocket) => new Promise((resolve) => socket.once('close', resolve));

test('what is sent before the socket opens arrives in order, and a close follows the last message', async () => {
  const { url, next } = await listen();
  const near = new WebSocket(url);
  const client = fromWebSocket(near);
  const echoed = record(client);
  client.send(bytes(1, 2));
  client.send(bytes(3));
  expect(client.buffered).toBe(3);
  const server = fromWebSocket(await next());
  server.listen({
    message(message) {
      server.send(message);
      if (message[0] === 3) server.close();
    },
    close: () => echoed.push('the closer was told'),
  });
  await closed(near);
  expect(echoed).toEqual(['1,2', '3', 'close']);
});

test('a late listener gets the messages and then the close, and text as an empty message', async () => {
  const { near, far } = await (await listen()).pair();
  const server = fromWebSocket(far);
  near.send(bytes(1));
  near.send('text');
  near.close();
  await closed(far);
  expect([record(server), record(fromWebSocket(far))]).toEqual([['1', '', 'close'], ['close']]);
});

test('a listener that closes hears nothing more', async () => {
  const { near, far } = await (await listen()).pair();
  const server = fromWebSocket(far);
  for (const value of [1, 2]) near.send(bytes(value));
  near.close();
  await closed(far);
  const heard: unknown[] = [];
  server.listen({ message: ([value]) => (heard.push(value), server.close()), close: () => heard.push('close') });
  expect(heard).toEqual([1]);
});

test('a refused handshake and a frame over maxPayload each close once, and throw nothing', async () => {
  const refused = new WebSocket((await listen({ verifyClient: () => false })).url);
  const first = record(fromWebSocket(refused));
  await closed(refused);
  const { near, far } = await (await listen({ maxPayload: 8 })).pair();
  const second = record(fromWebSocket(far));
  near.send(new Uint8Array(9));
  await closed(far);
  expect([first, second]).toEqual([['close'], ['close']]);
});

test('a client on the standard WebSocket predicts a cast, and the server decides it', async () => {
  const { url, next } = await listen();
  const world = createWorld({ definitions });
  const { ranger } = createFighters(world);
  void next().then((socket) => serve(world).accept(fromWebSocket(socket), { controls: ['mage'] }));
  const ticking = setInterval(() => world.tick(1), 1);
  onTestFinished(() => clearInterval(ticking));
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [
      ...('WebSocket' in globalThis ? [] : ['--experimental-websocket']),
      '--import',
      'tsx',
      'test/net/transports/standard-client.ts',
      url,
    ],
    { cwd: new URL('../../..', import.meta.url), timeout: 100_000 },
  );
  expect([stdout, ranger.getAttribute('health')]).toEqual(['[[100,100],[70,100],[70,90]]\n', 90]);
});

test('a client that stops reading is dropped within one message of the limit, and the other reads on', async () => {
  const { pair } = await listen();
  const limit = 500_000;
  const world = createWorld({ definitions });
  const { mage } = createFighters(world);
  const server = serve(world, { limits: { bufferedBytes: limit } });
  const join = async () => {
    const { near, far } = await pair();
    const transport = fromWebSocket(far);
    const own = createWorld({ role: 'client', definitions });
    const accepted = server.accept(transport);
    const connection = connect(own, fromWebSocket(near));
    for (; connection.status === 'connecting'; await turn()) world.tick(0);
    return { near, far, own, accepted, meter: metered(transport) };
  };
  const [deaf, reader] = [await join(), await join()];
  let [sent, read, peak, longest] = [0, 0, 0, 0];
  reader.own.onCue('GameplayCue.Long', () => read++);
  deaf.near.pause();
  onTestFinished(() => deaf.near.terminate());
  const gone = closed(deaf.far);
  // The kernel takes some megabytes first.
  while (deaf.accepted.status !== 'closed' && sent < 2000) {
    const before = deaf.meter.bytes;
    peak = Math.max(peak, deaf.far.bufferedAmount);
    mage.executeCue('GameplayCue.Long', { data: 'x'.repeat(50_000) });
    world.tick(10);
    longest = Math.max(longest, deaf.meter.bytes - before);
    for (sent++; read < sent;) await turn();
  }
  expect(deaf.accepted.closeReason).toBe('The server dropped the client: it left more than 500000 bytes unread.');
  const frameHeader = 4;
  expect(peak).toBeGreaterThan(limit);
  expect(peak).toBeLessThanOrEqual(limit + longest + frameHeader);
  await gone;
  expect([deaf.far.bufferedAmount, reader.accepted.status]).toEqual([0, 'connected']);
});
