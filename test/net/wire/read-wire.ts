import { decode } from '@msgpack/msgpack';
import type { World } from 'xstate-abilities';
import type { ClientState } from '../../../src/net/client/client-state.js';
import { NameTable } from '../../../src/net/wire/name-table.js';
import { unpackNotices, unpackRequests } from '../../../src/net/wire/packing.js';
import { worldStateOf } from '../../../src/world/create-world.js';

/** Reads the notices in each of a server's messages. It has to be given all those of one connection, in order. */
export function createNoticeReader() {
  const names = new NameTable();
  return (bytes: Uint8Array) => unpackNotices(decode(bytes), names).slice(1) as any[][];
}

/** The requests in a message that a client world is sending. */
export function requestsIn(bytes: Uint8Array, sender: World) {
  const { client } = worldStateOf(sender, 'the test').side as unknown as { client: ClientState };
  return unpackRequests(decode(bytes), client.session!.names) as any[][];
}
