// A peer of protocol 1 reads and writes plain MessagePack lists.
import { decode, encode } from '@msgpack/msgpack';
import { expect, test } from 'vitest';
import { createWorld } from 'xstate-abilities';
import { connect, createMemoryLink, serve, type Transport } from 'xstate-abilities/net';

function overhear(transport: Transport) {
  const heard: unknown[] = [];
  transport.listen({ message: (bytes) => void heard.push(decode(bytes)), close() {} });
  return heard;
}

test('a client of protocol 1 can read why it is refused', () => {
  const link = createMemoryLink();
  serve(createWorld()).accept(link.server, { controls: [] });
  const heard = overhear(link.client);
  link.client.send(encode([[0, 1, 12345]]));
  for (let step = 0; step < 2; step++) link.tick(10);
  expect(heard).toEqual([[0, [6, 'The server dropped the client: it speaks protocol 1, and the server 2.']]]);
});

test('a server of protocol 1 can read the hello, and the client its refusal', () => {
  const link = createMemoryLink();
  const heard = overhear(link.server);
  const reasons: string[] = [];
  connect(createWorld({ role: 'client' }), link.client, { onClose: (reason) => reasons.push(reason) });
  const reason = 'The server dropped the client: it speaks protocol 2, and the server 1.';
  link.server.send(encode([0, [6, reason]]));
  link.tick(10);
  expect([heard, reasons]).toEqual([[[[0, 2, expect.any(Number)]]], [reason]]);
});
