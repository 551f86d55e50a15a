// A server that was saved while it waited for its client, which is the only way to catch `waitNetSync` running.
import {
  createWorld,
  defineAbility,
  radius,
  setupAbility,
  waitDelay,
  waitInputRelease,
  waitNetSync,
  waitTargetData,
} from 'xstate-abilities';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';
import { vitals, type Game } from './game.js';
import { waiter } from './waiter.js';

const sync = defineAbility({
  id: 'sync',
  machine: setupAbility({ actors: { waitDelay, waitNetSync } }).createMachine({
    id: 'sync',
    initial: 'winding',
    states: {
      winding: { invoke: { id: 'wind', src: 'waitDelay', input: { ms: 200 }, onDone: 'meeting' } },
      meeting: { invoke: { id: 'meet', src: 'waitNetSync', input: { wait: 'both' }, onDone: 'done' } },
      done: { type: 'final' },
    },
  }),
});
const draw = waiter('draw', waitInputRelease, {}, ['waited']);
const aim = waiter('aim', waitTargetData, { targeter: radius({ radius: 5 }), confirmation: 'userConfirmed' }, ['data']);
const definitions = [vitals, sync, draw, aim];

export const serverGame: Game = {
  name: 'server',
  definitions,
  opening({ world }) {
    const archer = world.createAsc({ id: 'archer', attributes: [vitals] });
    world.createAsc({ id: 'deer' });
    for (const each of [sync, draw, aim]) archer.giveAbility(each, { inputId: each.id });
    const client = createWorld({ definitions, role: 'client' });
    const link = createMemoryLink({ latency: 10, seed: 1 });
    serve(world).accept(link.server, { controls: ['archer'] });
    connect(client, link.client);
    const play = (): void => {
      for (let frame = 0; frame < 10; frame++) for (const clock of [client, world, link]) clock.tick(10);
    };
    play();
    for (const { id } of [sync, draw, aim]) client.getAsc('archer')!.pressInput(id);
    play();
    world.tick(200);
  },
  steps: {
    'a tick without the client': ({ world }) => world.tick(10),
    'a release': ({ asc }) => asc('archer').releaseInput('draw'),
    'a confirm': ({ asc }) => asc('archer').confirmInput(),
  },
};
