import { createWorld, defineAbility, restoreWorld, setupAbility, type Ability } from 'xstate-abilities';
import { activationLifecycle } from '../../../src/machines/activation-lifecycle.js';
import { walk, type Model, type Say } from '../paths.js';
import { callbacks, modelOf } from './lifecycle-model.js';

const chart = modelOf(activationLifecycle, {
  callOnEnd: 'onEnd',
  releaseTasks: 'tags released',
  announceEnd: 'ability.ended',
});

/** `inside` is the game's callback that is running. An activation has `entered` once its own chart has been. */
type State = { value: string; exists: boolean; entered: boolean; inside: string | null };

/** The game's callback returns. */
function leave(state: State, say: Say): unknown {
  const { inside, value } = state;
  if (!inside) return false;
  const event = { activated: 'started', caller: 'step', action: 'stepped', exit: 'exited', onEnd: 'closed' }[inside];
  chart.send(state, say, event ?? 'released');
  state.entered ||= value === 'queued';
  arrive(state, say);
}

/** Enters the callback that the new state runs. */
function arrive(state: State, say: Say): void {
  if (state.value === 'marked') return;
  if (state.value === 'exiting' && !state.entered) chart.send(state, say, 'exited');
  const callback = { queued: 'caller', stepping: 'action', exiting: 'exit', closing: 'onEnd', releasing: 'tagLost' };
  state.inside = callback[state.value as keyof typeof callback] ?? null;
}

const create = (state: State, changes: Partial<State>): boolean =>
  !state.exists && !!Object.assign(state, { exists: true, ...changes });

const model: Model<State> = {
  initial: { value: chart.initial as string, exists: false, entered: false, inside: null },
  moves: {
    activate: (state) => create(state, { inside: 'activated' }),
    restore: (state, say) => create(state, { entered: true }) && chart.send(state, say, 'restore', 'stepped'),
    restoreEnded: (state, say) => create(state, {}) && chart.send(state, say, 'restoreEnded'),
    poke: (state, say) => state.value === 'waiting' && (chart.send(state, say, 'step'), arrive(state, say)),
    // A second request must change nothing.
    end: (state, say) => state.exists && void (chart.send(state, say, 'endRequested') && arrive(state, say)),
    leave,
  },
  view: (state) =>
    state.exists && {
      inside: state.inside,
      isActive: chart.has(state, 'active'),
      acts: chart.has(state, 'acts') || state.inside === 'exit',
      ownsTag: state.value !== 'releasing' && !chart.has(state, 'ended'),
    },
};

export function walkActivation() {
  return walk(model, (say, nest) => {
    const { hold, leave, inside } = callbacks(nest);
    let cast: Ability | undefined;
    let quiet = false;
    const visit = (name: string, line?: string) => () => void (quiet || (line && say(line), hold(name)));
    const spell = defineAbility({
      id: 'spell',
      activationOwnedTags: ['State.Casting'],
      onEnd: visit('onEnd', 'onEnd'),
      machine: setupAbility({ types: { events: {} as { type: 'poke' } } }).createMachine({
        entry: visit('action'),
        exit: visit('exit'),
        on: { poke: { actions: visit('action') } },
      }),
    });
    // A body that is started from inside another waits for its turn.
    const caller = defineAbility({
      id: 'caller',
      activate: () => void (asc.tryActivateAbility(spell), cast!.isActive && hold('caller')),
    });
    const definitions = [spell, caller];
    let world = createWorld({ definitions });
    let asc = world.createAsc({ id: 'hero' });
    for (const each of definitions) asc.giveAbility(each);
    let cues = 0;
    function listen() {
      world.onCue('GameplayCue', () => cues++);
      asc.on('ability.activated', (event) => event.ability === spell && ((cast = event.instance), hold('activated')));
      asc.on(
        'tag.changed',
        ({ tag, count }) => tag === 'State.Casting' && count === 0 && visit('tagLost', 'tags released')(),
      );
      asc.on('ability.ended', ({ ability }) => ability === spell && say('ability.ended'));
    }
    function restore(ended: boolean) {
      quiet = true;
      asc.tryActivateAbility(spell);
      const [saved] = asc.getAbilityInstances(spell);
      asc.updateAbility(caller, { sourceObject: saved });
      if (ended) saved!.end();
      world = restoreWorld(world.save(), { definitions });
      asc = world.getAsc('hero')!;
      cast = asc.getAbility(caller)!.sourceObject as Ability;
      quiet = false;
      listen();
    }
    function acts() {
      const before = cues;
      cast!.executeCue('GameplayCue.Spark');
      return cues > before;
    }
    return {
      moves: {
        activate: () => (listen(), asc.tryActivateAbility(caller)),
        restore: () => restore(false),
        restoreEnded: () => restore(true),
        poke: () => cast!.actor!.send({ type: 'poke' }),
        // The caller has no body left to hold back.
        end: () => (inside() === 'caller' && leave(), cast!.end()),
        leave,
      },
      view: () =>
        !!cast && { inside: inside(), isActive: cast.isActive, acts: acts(), ownsTag: asc.hasTag('State.Casting') },
    };
  });
}
