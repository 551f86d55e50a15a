// A rifle as an ability set: its ammunition, its trigger and its reload come and go together.
import {
  defineAbility,
  defineAbilitySet,
  defineAttributes,
  defineEffect,
  lineTrace,
  setupAbility,
  waitTargetData,
  type Asc,
} from 'xstate-abilities';
import { createFighters, damage, tap, vitals, type Recipe } from './stage.js';

const capacity = 3;
const ammunition = defineAttributes({ magazine: { base: capacity, min: 0 }, reserve: { base: 5, min: 0 } });
const roundsToLoad = (asc: Asc): number =>
  Math.min(capacity - asc.getAttribute('magazine'), asc.getAttribute('reserve'));

const load = defineEffect({
  id: 'rifle.load',
  modifiers: [
    { attribute: 'magazine', op: 'add', magnitude: { setByCaller: 'rounds' } },
    { attribute: 'reserve', op: 'add', magnitude: { setByCaller: 'rounds', coefficient: -1 } },
  ],
});

export const fire = defineAbility({
  id: 'rifle.fire',
  tags: ['Ability.Fire'],
  cost: { magazine: 1 },
  cooldown: 200,
  failureMessages: { 'Ability.ActivateFail.Cost': 'Reload!' },
  machine: setupAbility({ actors: { waitTargetData } }).createMachine({
    entry: 'commit',
    invoke: { src: 'waitTargetData', input: { targeter: lineTrace({ range: 50 }) } },
    on: {
      'target.valid': {
        target: '.fired',
        actions: ({ context, event }) =>
          context.ability.applyEffectToTarget(damage, event.data, { setByCaller: { amount: 12 } }),
      },
      'target.cancelled': '.fired',
    },
    initial: 'tracing',
    states: { tracing: {}, fired: { type: 'final' } },
  }),
});

export const reload = defineAbility({
  id: 'rifle.reload',
  blockAbilitiesWithTags: ['Ability.Fire'],
  canActivate: ({ asc }) => roundsToLoad(asc) > 0,
  machine: setupAbility().createMachine({
    initial: 'loading',
    states: {
      loading: { after: { 1500: 'loaded' } },
      loaded: {
        type: 'final',
        entry: ({ context: { ability } }) =>
          ability.applyEffectToOwner(load, { setByCaller: { rounds: roundsToLoad(ability.asc) } }),
      },
    },
  }),
});

export const rifle = defineAbilitySet({
  id: 'rifle',
  attributes: [ammunition],
  abilities: [
    { ability: fire, inputId: 'fire' },
    { ability: reload, inputId: 'reload' },
  ],
});

export const recipe: Recipe = {
  name: 'weapon',
  definitions: [vitals, damage, load, lineTrace, rifle],
  create: (world) => void createFighters(world).giveAbilitySet(rifle),
  moves: [tap('fire'), tap('reload')],
  demo: ['fire', 300, 'fire', 300, 'fire', 300, 'fire', 'reload', 2000, 'fire', 300],
};
