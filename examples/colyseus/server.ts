// One server process. All that are given the same REDIS_URL share their rooms.
import { Server } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { DuelRoom } from './duel-room.js';

const { PORT = '2567', REDIS_URL } = process.env;
const host = '127.0.0.1';

const server = new Server({
  // The default of 4 kB is less than the library lets a client send.
  transport: new WebSocketTransport({ maxPayload: 33_000 }),
  ...(REDIS_URL && { presence: new RedisPresence(REDIS_URL), driver: new RedisDriver(REDIS_URL) }),
  // Where a client is sent for a room of this process, whichever process it asked.
  publicAddress: `${host}:${PORT}`,
  greet: false,
});
server.define('duel', DuelRoom);
await server.listen(Number(PORT), host);
console.log(`Listening on ws://${host}:${PORT}`);
