import { defineAbility, setupAbility, waitConfirm, waitServerConfirm } from 'xstate-abilities';
import { clientTwinLifecycle, serverTwinLifecycle } from '../../../src/machines/twin-lifecycles.js';
import { createStage } from '../../net/stage.js';
import { walk, type Model, type Say } from '../paths.js';
import { modelOf } from './lifecycle-model.js';

type Ability = ReturnType<typeof defineAbility>;

/** A hero with some abilities, and its client. A message takes one step of 10 ms. */
function createPair(abilities: Ability[], grace?: number) {
  const { world, server, join, run } = createStage(abilities);
  const hero = world.createAsc({ id: 'hero' });
  for (const ability of abilities) hero.giveAbility(ability);
  const options = { link: { latency: 0 }, accept: { grace }, connect: { onClose() {} } };
  const player = join(['hero'], options);
  run(30);
  const rejoin = () => join(['hero'], { ...options, world: player.world });
  return { world, server, hero, player, mine: player.asc('hero'), run, rejoin };
}

/** Both wait for their client. The server gives up on one when it is alone, and on the other only when disconnected. */
const [yielding, stubborn] = [true, false].map((cancellable) =>
  defineAbility({
    id: cancellable ? 'yielding' : 'stubborn',
    machine: setupAbility({ actors: { waitConfirm } }).createMachine({
      entry: ({ context }) => context.ability.setCanBeCancelled(cancellable),
      invoke: { src: 'waitConfirm' },
    }),
  }),
) as [Ability, Ability];

/** It waits for nothing, so it outlasts any loss of its client. */
const passive = defineAbility({ id: 'passive' });

export function walkServerTwin() {
  const chart = modelOf(serverTwinLifecycle);
  type State = { value: string; yielding: boolean; stubborn: boolean; resumed: boolean; serving: boolean };
  const send = (state: State, say: Say, event: string): boolean => {
    const moved = chart.send(state, say, event);
    state.yielding &&= !chart.has(state, 'solitary');
    // A client that leaves a resumed copy may have been unable to run it, so nothing waits for that client.
    state.stubborn &&= !chart.has(state, state.resumed ? 'solitary' : 'disconnected');
    return moved;
  };
  const model: Model<State> = {
    initial: { value: chart.initial as string, yielding: true, stubborn: true, resumed: false, serving: true },
    moves: {
      clientLeaves: (state, say) => send(state, say, 'clientLeft'),
      aSecondPasses: (state, say) => void send(state, say, 'graceOver'),
      drop: (state, say) => send(state, say, 'drop'),
      close: (state, say) => !chart.has(state, 'away') && send(state, say, 'disconnect'),
      stopServing: (state, say) => ((state.serving = false), void send(state, say, 'disconnect')),
      rejoin: (state, say) => state.serving && send(state, say, 'resume') && (state.resumed = true),
    },
    view: (state) => ({ client: chart.has(state, 'paired'), yielding: state.yielding, stubborn: state.stubborn }),
  };
  return walk(model, () => {
    const abilities = [yielding, stubborn, passive];
    const { world, server, hero, mine, run, rejoin, ...pair } = createPair(abilities, 500);
    let { player } = pair;
    for (const ability of abilities) mine.tryActivateAbility(ability);
    run(30);
    return {
      moves: {
        clientLeaves: () => (mine.getAbilityInstances().forEach((each) => each.endLocally()), run(30)),
        aSecondPasses: () => world.tick(1000),
        drop: () => player.link.disconnect(),
        close: () => (player.connection.close(), run(30)),
        stopServing: () => (server.close(), run(30)),
        rejoin: () => ((player = rejoin()), run(30)),
      },
      view: () => ({
        client: mine.isActive(passive),
        yielding: hero.isActive(yielding),
        stubborn: hero.isActive(stubborn),
      }),
    };
  });
}

export function walkClientTwin() {
  const chart = modelOf(clientTwinLifecycle, { tellTasks: 'accepted' });
  const answer = (event: string) => (state: { value: string }, say: Say) =>
    chart.has(state, 'predicted') && chart.send(state, say, event);
  const model: Model<{ value: string }> = {
    initial: { value: chart.initial as string },
    moves: {
      accept: answer('accepted'),
      reject: answer('orphan'),
      serverEnds: (state, say) => state.value === 'confirmed' && chart.send(state, say, 'orphan'),
      disconnect: (state, say) => void chart.send(state, say, 'orphan'),
    },
    view: (state) => ({ active: !chart.has(state, 'orphaned'), openKeys: Number(chart.has(state, 'predicted')) }),
  };
  return walk(model, (say) => {
    const spell: Ability = defineAbility({
      id: 'spell',
      activationBlockedTags: ['State.Silenced'],
      machine: setupAbility({ actors: { waitServerConfirm } }).createMachine({
        invoke: {
          src: 'waitServerConfirm',
          onDone: { actions: ({ context }) => void (context.ability.asc === mine && say('accepted')) },
        },
      }),
    });
    const { hero, player, mine, run } = createPair([spell]);
    mine.tryActivateAbility(spell);
    return {
      moves: {
        accept: () => run(30),
        reject: () => (hero.addTag('State.Silenced'), run(30)),
        serverEnds: () => (hero.endAbility(spell), run(30)),
        disconnect: () => player.link.disconnect(),
      },
      view: () => ({ active: mine.isActive(spell), openKeys: player.connection.openKeys }),
    };
  });
}
