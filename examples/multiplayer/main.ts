// The server. It starts a client process for each fighter, and compares what the three sides saw.
import { fork } from 'node:child_process';
import { on, once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { createWorld } from 'xstate-abilities';
import { fromWebSocket, serve } from 'xstate-abilities/net';
import { definitions } from '../duel/abilities.js';
import { createFighters, fighterIds } from '../duel/fighters.js';
import { duration } from '../duel/script.js';
import { outcomeOf, play, report, waitFor, type Account } from './match.js';

/** Milliseconds, each way. */
const latency = 50;

const world = createWorld({ seed: 1, definitions });
createFighters(world);
const server = serve(world, { rewind: 400, silenceTimeout: 10_000 });
const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0, maxPayload: 32_768 });
// A real game would take the fighter from the player's login, not from the address that was asked for.
sockets.on('connection', (socket, { url }) =>
  server.accept(fromWebSocket(socket), { controls: [url!.slice(1)], grace: 10_000 }),
);
await once(sockets, 'listening');
const url = `ws://127.0.0.1:${(sockets.address() as AddressInfo).port}`;
console.log(`A duel of ${duration / 1000} s at ${url}, with ${latency} ms added each way.\n`);

// A client ends when this process does.
function giveUp(reason: string): never {
  console.error(reason);
  process.exit(1);
}
setTimeout(() => giveUp('The duel did not end.'), duration + 60_000).unref();
const clients = fighterIds.map((id) =>
  fork(new URL('client.ts', import.meta.url), [url, id, String(latency)]).on('exit', (code) => {
    if (code !== 0) giveUp(`The ${id}'s client failed.`);
  }),
);
const inboxes = clients.map((client) => on(client, 'message'));
const hearFromAll = (): Promise<unknown[]> => Promise.all(inboxes.map(async (inbox) => (await inbox.next()).value[0]));

let [ready, finished] = [false, false];
void hearFromAll().then(() => (ready = true));
await waitFor(world, () => ready);
for (const client of clients) client.send('begin');

void hearFromAll().then(() => (finished = true));
const timeline = await play(world, undefined, () => {
  const { activeAbilities, effects } = world.stats();
  return finished && activeAbilities + effects === 0;
});
const own = { side: 'the server', timeline, outcome: outcomeOf(world) };
server.close();
sockets.close();

process.exitCode = report([own, ...((await hearFromAll()) as Account[])], console.log);
for (const client of clients) client.disconnect();
