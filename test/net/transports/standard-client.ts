// Run by web-socket.test.ts: a predicted nova over the standard WebSocket.
import { createWorld } from 'xstate-abilities';
import { connect, fromWebSocket } from 'xstate-abilities/net';
import { definitions } from '../../../examples/duel/abilities.js';
import { createBody, type FighterId } from '../../../examples/duel/fighters.js';

const world = createWorld({ role: 'client', definitions });
const connection = connect(world, fromWebSocket(new WebSocket(process.argv[2]!)), {
  avatarOf: (id) => createBody(id as FighterId),
});
async function until(condition: () => boolean) {
  for (; !condition() && connection.status !== 'closed'; world.tick(1)) await new Promise((go) => setTimeout(go, 1));
  return [world.getAsc('mage')!.getAttribute('mana'), world.getAsc('ranger')!.getAttribute('health')];
}

const joined = await until(() => connection.status === 'connected');
world.getAsc('mage')!.pressInput('nova');
console.log(JSON.stringify([joined, await until(() => true), await until(() => connection.openKeys === 0)]));
connection.close();
