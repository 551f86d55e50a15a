// One player. main.ts starts it, tells it when to begin, and collects its account. The game itself goes over the socket.
import { WebSocket } from 'ws';
import { createWorld } from 'xstate-abilities';
import { connect, fromWebSocket } from 'xstate-abilities/net';
import { definitions } from '../duel/abilities.js';
import { createBody, type FighterId } from '../duel/fighters.js';
import { duration } from '../duel/script.js';
import { withLatency } from './latency.js';
import { outcomeOf, play, waitFor, type Account } from './match.js';

const [url, id, latency] = process.argv.slice(2) as [string, FighterId, string];
let begun = false;
let finished = false;
process.once('message', () => (begun = true));
process.once('disconnect', () => process.exit());

const world = createWorld({ role: 'client', definitions });
const transport = withLatency(fromWebSocket(new WebSocket(`${url}/${id}`)), Number(latency));
const connection = connect(world, transport, { avatarOf: (fighter) => createBody(fighter as FighterId) });

await waitFor(world, () => connection.status !== 'connecting');
if (connection.status === 'closed') throw new Error(connection.closeReason);
process.send!('ready');
await waitFor(world, () => begun);

const timeline = await play(world, id, () => {
  if (!finished && world.now >= duration) {
    // On a slow machine the moves can miss their moments, and leave an ability waiting for a press.
    world.getAsc(id)!.cancelAbilities();
    finished = connection.openKeys === 0;
    if (finished) process.send!('finished');
  }
  return connection.status === 'closed';
});
process.send!({ side: `the ${id}'s client`, timeline, outcome: outcomeOf(world) } satisfies Account);
