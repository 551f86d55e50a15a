import { defineAbility, setupAbility, waitDelay, type Ability, type AbilityConfig } from 'xstate-abilities';
import { walk, type Model, type Say } from './paths.js';
import { createStage, sayRefusal, type Inspect } from './stage.js';

export interface Variant extends Pick<AbilityConfig, 'instancing' | 'retrigger'> {
  chart?: boolean;
}

interface State {
  spec: 'none' | 'granted' | 'removeOnEnd' | 'destroyed';
  /** Oldest first. */
  running: { cancellable: boolean }[];
}

const MOST_RUNNING = 3;

function modelOf({ instancing, retrigger, chart }: Variant): Model<State> {
  const remove = (state: State, say: Say) => {
    if (state.spec === 'none' || state.spec === 'destroyed') return;
    state.spec = 'none';
    state.running.slice().forEach((run) => end(state, say, run));
    say('removed');
  };
  const end = (state: State, say: Say, run: State['running'][0] | undefined, how = 'ended') => {
    if (!run) return;
    state.running.splice(state.running.indexOf(run), 1);
    if (chart) say('exit');
    say(`onEnd ${how}`);
    say(how);
    if (state.spec === 'removeOnEnd' && state.running.length === 0) remove(state, say);
  };
  const cancel = (state: State, say: Say, runs: State['running']) =>
    runs.filter((run) => run.cancellable).forEach((run) => end(state, say, run, 'cancelled'));
  const setCancellable = (cancellable: boolean) => (state: State, say: Say) => {
    const [run] = state.running;
    if (!run || run.cancellable === cancellable || instancing === 'nonInstanced') return;
    run.cancellable = cancellable;
    say(`cancellable ${cancellable}`);
  };
  const refusals = { none: 'invalidHandle', removeOnEnd: 'pendingRemoval', destroyed: 'destroyed' };

  return {
    initial: { spec: 'none', running: [] },
    moves: {
      give(state, say) {
        if (state.spec !== 'none') return state.spec === 'destroyed';
        state.spec = 'granted';
        say('given');
      },
      activate(state, say) {
        if (state.spec !== 'granted') return say(`refused: ${refusals[state.spec]}`);
        if (state.running.length === MOST_RUNNING) return false;
        if (instancing === 'perActor' && state.running.length > 0) {
          if (!retrigger) return say('refused: alreadyActive');
          end(state, say, state.running[0]);
        }
        state.running.push({ cancellable: true });
        say('activated');
        if (chart) say('entry');
      },
      cancelAll: (state, say) => cancel(state, say, state.running),
      cancelOldest: (state, say) =>
        cancel(state, say, state.running.slice(0, instancing === 'nonInstanced' ? undefined : 1)),
      endOldest: (state, say) => end(state, say, state.running[0]),
      endNewest: (state, say) => end(state, say, state.running.at(-1)),
      finishChart: (state, say) => end(state, say, chart ? state.running[0] : undefined),
      protect: setCancellable(false),
      expose: setCancellable(true),
      commandFromEndedActivation() {},
      clear: remove,
      removeOnEnd(state, say) {
        if (state.running.length === 0) remove(state, say);
        else state.spec = 'removeOnEnd';
      },
      destroy(state, say) {
        for (const run of [...state.running]) end(state, say, run, run.cancellable ? 'cancelled' : 'ended');
        remove(state, say);
        state.spec = 'destroyed';
      },
    },
    inert: [
      ...(chart ? [] : ['finishChart']),
      ...(instancing === 'nonInstanced' ? ['protect', 'expose'] : []),
      'commandFromEndedActivation',
    ],
    view({ spec, running: { length } }) {
      const granted = spec === 'granted' || spec === 'removeOnEnd';
      const perActor = granted ? [length > 0 ? 'active' : 'inactive'] : [];
      return {
        activeCounts: granted ? [length] : [],
        ownedTags: length,
        blocking: length > 0,
        tasks: chart ? length : 0,
        actors: { perActor, perExecution: Array(length).fill('active'), nonInstanced: [] }[instancing!],
      };
    },
  };
}

export function walkAbilityLifecycle({ chart, ...policy }: Variant, inspect?: Inspect) {
  let say: Say;
  const machine = setupAbility({ actors: { waitDelay } }).createMachine({
    initial: 'channelling',
    states: {
      channelling: {
        entry: () => say('entry'),
        exit: () => say('exit'),
        invoke: { src: 'waitDelay', input: { ms: 1000 } },
        on: { finish: 'done' } as object,
      },
      done: { type: 'final' },
    },
  });
  const channel = defineAbility({
    id: 'channel',
    ...policy,
    ...(chart && { machine }),
    activationOwnedTags: ['State.Busy'],
    blockAbilitiesWithTags: ['Attack'],
    onEnd: (cancelled) => say(`onEnd ${cancelled ? 'cancelled' : 'ended'}`),
  });

  return walk(modelOf({ chart, ...policy }), (given) => {
    say = given;
    const { world, asc, finish } = createStage({}, { inspect });
    const started: Ability[] = [];
    const running = () => started.filter((ability) => ability.isActive);
    let ended: Ability | undefined;
    asc.on('ability.given', () => say('given'));
    asc.on('ability.removed', () => say('removed'));
    asc.on('ability.activated', ({ instance }) => {
      started.push(instance);
      say('activated');
    });
    asc.on('ability.cancellableChanged', ({ cancellable }) => say(`cancellable ${cancellable}`));
    asc.on('ability.ended', ({ cancelled, instance }) => {
      ended = instance;
      say(cancelled ? 'cancelled' : 'ended');
    });
    return {
      moves: {
        give: () => asc.giveAbility(channel),
        activate: () => sayRefusal(say, asc.tryActivateAbility(channel)),
        cancelAll: () => asc.cancelAbility(channel),
        cancelOldest: () => running()[0]?.cancel(),
        endOldest: () => asc.endAbility(channel),
        endNewest: () => running().at(-1)?.end(),
        finishChart: () => running()[0]?.actor?.send({ type: 'finish' }),
        protect: () => running()[0]?.setCanBeCancelled(false),
        expose: () => running()[0]?.setCanBeCancelled(true),
        commandFromEndedActivation() {
          ended?.setCanBeCancelled(false);
          ended?.setShouldBlockOtherAbilities(true);
          ended?.cancel();
          ended?.end();
        },
        clear: () => asc.clearAbility(channel),
        removeOnEnd: () => asc.setRemoveAbilityOnEnd(channel),
        destroy: () => asc.destroy(),
      },
      view: () => ({
        activeCounts: asc.getAbilities().map((spec) => spec.activeCount),
        ownedTags: asc.getTagCount('State.Busy'),
        blocking: asc.areAbilityTagsBlocked(['Attack']),
        tasks: world.stats().tasks,
        actors: Object.values(asc.actor.getSnapshot().children).map((child) =>
          child.getSnapshot().matches('active') ? 'active' : 'inactive',
        ),
      }),
      finish,
    };
  });
}
