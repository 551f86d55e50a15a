import {
  createWorld,
  defineAbility,
  defineAbilitySet,
  defineAttributes,
  defineEffect,
  type Asc,
} from 'xstate-abilities';
import type { CommandName } from '../../../src/api/asc-commands.js';
import { ascLifecycle } from '../../../src/machines/asc-lifecycle.js';
import { forEach, walk, type Model, type Say } from '../paths.js';
import { callbacks, modelOf } from './lifecycle-model.js';

const groups = ['spawn', 'signal', 'confirm', 'cancel', 'end', 'update'];
const chart = modelOf(ascLifecycle, {
  ...Object.fromEntries(groups.map((name) => [name, name])),
  dismantle: 'asc.destroyed',
});

const vitals = defineAttributes({ mana: 1 });
const wave = defineAbility({ id: 'wave', activate() {} });
const set = defineAbilitySet({ id: 'set' });
const glow = defineEffect({ id: 'glow', duration: 'infinite' });

/** Arguments for every command but `destroy`, with which none of them moves the ASC. */
const calls: { [Name in Exclude<CommandName, 'destroy'>]: Parameters<Asc[Name]> } = {
  giveAbility: [wave],
  giveAbilityAndActivateOnce: [wave],
  giveAbilitySet: [set],
  tryActivateAbility: [wave],
  tryActivateAbilitiesByTag: [['Ability.Wave']],
  triggerAbilityFromGameplayEvent: [wave, 'Event.Ping'],
  sendGameplayEvent: ['Event.Ping'],
  pressInput: ['jump'],
  releaseInput: ['jump'],
  pressInputTag: ['Input.Jump'],
  releaseInputTag: ['Input.Jump'],
  confirmInput: [],
  cancelInput: [],
  cancelAbility: [wave],
  cancelAbilities: [],
  applyAbilityBlockAndCancelTags: [{}],
  endAbility: [wave],
  setRemoveAbilityOnEnd: [wave],
  clearAbility: [wave],
  clearAllAbilities: [],
  clearAllAbilitiesWithInputId: ['jump'],
  clearAbilitySet: [0],
  initAbilityActorInfo: [{}],
  updateAbility: [wave, { level: 2 }],
  adjustRecharge: [wave, 1],
  adjustCooldown: [wave, 1],
  blockAbilitiesWithTags: [['Ability.Other']],
  unblockAbilitiesWithTags: [[]],
  blockAbilityByInputId: ['jump'],
  unblockAbilityByInputId: ['jump'],
  setUserAbilityActivationInhibited: [false],
  setTagRelationships: [[]],
  bindInput: [{}],
  setTeam: ['red'],
  addTag: ['State.Wet'],
  removeTag: ['State.Wet'],
  setBaseAttribute: ['mana', 2],
  applyEffect: [glow],
  makeEffectSpec: [glow],
  removeEffect: [0],
  removeEffects: [{}],
  updateEffect: [0, {}],
  executeCue: ['GameplayCue.Spark'],
  addCue: ['GameplayCue.Spark'],
  removeCue: ['GameplayCue.Spark'],
};
const commands = Object.keys(calls) as (keyof typeof calls)[];

type State = { value: typeof chart.initial };

/** A command that sets off one of the ASC's own events. Any state may be sent it, whether or not the chart then moves. */
const command =
  (...events: string[]) =>
  (state: State, say: Say) =>
    events.forEach((event) => chart.send(state, say, event));

const model: Model<State> = {
  initial: { value: chart.initial },
  moves: {
    ...forEach(commands, 'call', (name) => command(name)),
    setAvatar: command('initAbilityActorInfo', '@asc.avatarSet'),
    clearAvatar: command('initAbilityActorInfo', '@asc.avatarCleared'),
    clearOwner: command('initAbilityActorInfo', '@asc.avatarCleared'),
    destroy: command('destroy', '@asc.destroy'),
    letLastSpecGo: (state, say) => chart.send(state, say, '@asc.lastSpecGone'),
  },
  view(state) {
    const destroyed = chart.has(state, 'destroyed');
    const value = destroyed ? 'destroyed' : state.value;
    return { value, refusal: value === 'ready' ? undefined : value, takesCommands: !destroyed, inWorld: !destroyed };
  },
};

export function walkAsc() {
  return walk(model, (say, nest) => {
    const { hold, leave } = callbacks(nest);
    let quiet = false;
    const world = createWorld({
      onWarning() {},
      inspect: (event) =>
        !quiet && event.type === '@xstate.action' && groups.includes(event.action.type) && say(event.action.type),
    });
    const asc = world.createAsc({ id: 'hero', avatar: null, attributes: [vitals] });
    asc.on('asc.destroyed', () => say('asc.destroyed'));
    const last = defineAbility({ id: 'last', onRemove: () => hold('onRemove') });
    /** Grants without being heard, since a command may have cleared what was there. */
    function give(ability: typeof wave) {
      quiet = true;
      if (world.getAsc('hero') && !asc.getAbility(ability)) asc.giveAbility(ability);
      quiet = false;
    }
    return {
      moves: {
        ...forEach(commands, 'call', (name) => () => Reflect.apply(asc[name], asc, calls[name])),
        setAvatar: () => asc.initAbilityActorInfo({ owner: {}, avatar: {} }),
        clearAvatar: () => asc.initAbilityActorInfo({ avatar: null }),
        clearOwner: () => asc.initAbilityActorInfo({ owner: null }),
        destroy: () => (give(last), asc.destroy()),
        letLastSpecGo: leave,
      },
      view() {
        give(wave);
        const snapshot = asc.actor.getSnapshot();
        return {
          value: snapshot.value,
          refusal: asc.explainActivation(wave)[0]?.reason,
          takesCommands: snapshot.can({ type: 'confirmInput' }),
          inWorld: world.getAsc('hero') === asc,
        };
      },
    };
  });
}
