import { defineAbility, setupAbility, waitConfirm, waitServerConfirm } from 'xstate-abilities';
import { clientTwinLifecycle, serverTwinLifecycle } from '../../../src/machines/twin-lifecycles.js';
import { createStage } from '../../net/stage.js';
import { walk, type Model, type Say } from '../paths.js';
import { modelOf } from './lifecycle-model.js';

type Ability = ReturnType<typeof defineAbility>;

/** A hero with some abilities, and its client. A message takes one step of 10 ms. */
function createPair(abilities: Ability[]) {
  const { world, join, run } = createStage(abilities);
  const hero = world.createAsc({ id: 'hero' });
  for (const ability of abilities) hero.giveAbility(ability);
  const player = join(['hero'], { link: { latency: 0 }, connect: { onClose() {} } });
  run(30);
  return { world, hero, player, mine: player.asc('hero'), run };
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

export function walkServerTwin() {
  const chart = modelOf(serverTwinLifecycle);
  const model: Model<{ value: string }> = {
    initial: { value: chart.initial as string },
    moves: {
      clientLeaves: (state, say) => chart.send(state, say, 'clientLeft'),
      aSecondPasses: (state, say) => void chart.send(state, say, 'graceOver'),
      disconnect: (state, say) => void chart.send(state, say, 'disconnect'),
    },
    view: (state) => ({
      client: chart.has(state, 'paired'),
      yielding: !chart.has(state, 'solitary'),
      stubborn: !chart.has(state, 'disconnected'),
    }),
  };
  return walk(model, () => {
    const { world, hero, player, mine, run } = createPair([yielding, stubborn]);
    for (const ability of [yielding, stubborn]) mine.tryActivateAbility(ability);
    run(30);
    return {
      moves: {
        clientLeaves: () => (mine.getAbilityInstances().forEach((each) => each.endLocally()), run(30)),
        aSecondPasses: () => world.tick(1000),
        disconnect: () => player.link.disconnect(),
      },
      view: () => ({
        client: mine.isActive(stubborn),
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
