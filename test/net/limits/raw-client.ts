import { encode } from '@msgpack/msgpack';
import type { World } from 'xstate-abilities';
import type { AcceptOptions, Server, Transport } from 'xstate-abilities/net';
import { Kind, PROTOCOL } from '../../../src/net/messages.js';
import type { ServerState } from '../../../src/net/server/server-state.js';
import { worldStateOf } from '../../../src/world/create-world.js';
import { createNoticeReader } from '../wire/read-wire.js';

export const serverStateOf = (world: World) =>
  (worldStateOf(world, 'the test').side as unknown as { server: ServerState }).server;

/** A client that has said hello, whose requests a test writes by hand. They arrive at once. */
export function connectRaw(server: Server, world: World, options: AcceptOptions) {
  let handlers: Parameters<Transport['listen']>[0];
  const read = createNoticeReader();
  const notices: any[][] = [];
  const accepted = server.accept(
    {
      send: (bytes) => void notices.push(...read(bytes)),
      close() {},
      listen: (given) => void (handlers = given),
    },
    options,
  );
  const feed = (bytes: Uint8Array) => handlers.message(bytes);
  const say = (...requests: unknown[]) => feed(encode(requests));
  say([Kind.hello, PROTOCOL, serverStateOf(world).shared.digest]);
  /** The reason and the tags of each answer, which are none for an acceptance. */
  const answers = () => notices.filter(([kind]) => kind === Kind.answer).map((answer) => answer.slice(3, 5));
  return { accepted, notices, feed, say, answers };
}

export type RawClient = ReturnType<typeof connectRaw>;
