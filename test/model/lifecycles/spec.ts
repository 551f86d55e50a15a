import type { AnyActorRef } from 'xstate';
import { defineAbility, defineEffect, setupAbility } from 'xstate-abilities';
import { specLifecycle } from '../../../src/machines/spec-lifecycle.js';
import { walk, type Model, type Say } from '../paths.js';
import { createStage } from '../stage.js';
import { callbacks, modelOf } from './lifecycle-model.js';

const chart = modelOf(specLifecycle, { install: 'given', uninstall: 'removed' });

interface State {
  value: string;
  by: 'effect' | 'once' | null;
  /** A hook holds the lock on the list, and an action holds the activation in mid-step. */
  inside: 'hook' | 'action' | null;
  running: boolean;
  inhibited: boolean;
}

/** Takes the moves that only waited for the lock, or for an activation. */
function settle(state: State, say: Say): void {
  const unlocked = state.inside !== 'hook';
  if (state.by && unlocked && chart.send(state, say, state.by === 'once' ? 'installOnce' : 'install'))
    state.running = state.by === 'once';
  if (state.value === 'lastRun' && !state.running) chart.send(state, say, 'idle');
  if (unlocked) chart.send(state, say, 'unlocked');
  if (state.value === 'leaving' && state.inside !== 'action') state.running = !chart.send(state, say, 'idle');
}

type Move = Model<State>['moves'][string];
const move =
  (allowed: (state: State) => unknown, changes: Partial<State>, event?: (state: State) => string): Move =>
  (state, say) => {
    if (!allowed(state)) return false;
    if (event) chart.send(state, say, event(state));
    settle(Object.assign(state, changes), say);
  };
const isGranted = (state: State) => state.value === 'granted';

const model: Model<State> = {
  initial: { value: chart.initial as string, by: null, inside: null, running: false, inhibited: false },
  moves: {
    grant: move(({ by }) => !by, { by: 'effect' }),
    grantOnce: move(({ by }) => !by, { by: 'once' }),
    lock: move(({ inside }) => !inside, { inside: 'hook' }),
    poke: move(({ inside, running }) => running && !inside, { inside: 'action' }),
    leave: move(({ inside }) => inside, { inside: null }),
    activate: move((state) => isGranted(state) && !state.running, { running: true }),
    end: move(({ running, inside }) => running && inside !== 'action', { running: false }),
    inhibit: move(isGranted, { inhibited: true }, ({ running }) => (running ? 'removeOnEnd' : 'remove')),
    uninhibit: move(
      ({ value, inhibited }) => value === 'lastRun' && inhibited,
      { inhibited: false },
      () => 'keep',
    ),
    clear: move(
      ({ by }) => by,
      {},
      () => 'remove',
    ),
    clearInMidRevoke: move(
      ({ by, inside }) => !by && !inside,
      { by: 'effect' },
      () => 'remove',
    ),
  },
  view: (state) =>
    (chart.has(state, 'installed') || chart.has(state, 'leaving')) && {
      pendingRemoval: chart.has(state, 'pendingRemoval') || chart.has(state, 'removeOnEnd'),
      removeAfterActivation: chart.has(state, 'removeOnEnd'),
      activeCount: Number(state.running),
    },
};

export function walkSpec() {
  return walk(model, (say, nest) => {
    const { hold, leave } = callbacks(nest);
    const { asc, finish } = createStage();
    const spell = defineAbility({
      id: 'spell',
      machine: setupAbility({ types: { events: {} as { type: 'poke' } } }).createMachine({
        on: { poke: { actions: () => hold('action') } },
      }),
    });
    const boon = defineEffect({
      id: 'boon',
      duration: 'infinite',
      ongoingRequirements: { ignore: ['State.Silenced'] },
      grantedAbilities: [{ ability: spell, removal: 'onEnd' }],
    });
    const locker = defineAbility({ id: 'locker', onGive: () => hold('hook') });
    // Revoking the pact ends the traitor, which clears the pending spell just before the pact gets to it.
    const traitor = defineAbility({
      id: 'traitor',
      onGive: ({ spec }) => void (asc.tryActivateAbility(spec.handle), asc.removeEffect(spec.grantedBy!)),
      onEnd: () => asc.clearAbility(spell),
    });
    const pact = defineEffect({
      id: 'pact',
      duration: 'infinite',
      grantedAbilities: [{ ability: traitor }, { ability: spell }],
    });
    let actor: AnyActorRef;
    asc.on('ability.given', ({ ability, handle }) => {
      if (ability !== spell) return;
      actor = asc.actor.getSnapshot().children[`spell:${handle}`]!;
      say('given');
    });
    asc.on('ability.removed', ({ ability }) => ability === spell && say('removed'));
    return {
      moves: {
        grant: () => asc.applyEffect(boon),
        grantOnce: () => asc.giveAbilityAndActivateOnce(spell),
        lock: () => asc.giveAbility(locker),
        poke: () => actor.send({ type: 'poke' }),
        leave,
        activate: () => asc.tryActivateAbility(spell),
        end: () => asc.endAbility(spell),
        inhibit: () => asc.addTag('State.Silenced'),
        uninhibit: () => asc.removeTag('State.Silenced'),
        clear: () => asc.clearAbility(spell),
        clearInMidRevoke: () => asc.applyEffect(pact),
      },
      view() {
        const spec = asc.getAbilities().find(({ ability }) => ability === spell);
        if (!spec) return false;
        const { pendingRemoval, removeAfterActivation, activeCount } = spec;
        return { pendingRemoval, removeAfterActivation, activeCount };
      },
      finish,
    };
  });
}
