// A channelled beam. It pays mana for each pulse, and a stun interrupts it.
import { assign } from 'xstate';
import {
  defineAbility,
  defineEffect,
  lineTrace,
  repeat,
  setupAbility,
  waitGameplayTagAdded,
  waitTargetData,
  type TargetData,
} from 'xstate-abilities';
import { createFighters, damage, move, tap, vitals, type Recipe } from './stage.js';

const stun = defineEffect({ id: 'stun', duration: 1000, grantedTags: ['State.Stunned'] });
const nobody: TargetData = [];

export const beam = defineAbility({
  id: 'beam',
  cost: { mana: 10 },
  cooldown: 3000,
  // This only refuses a start. The chart itself watches for a stun in mid-channel.
  activationBlockedTags: ['State.Stunned'],
  machine: setupAbility({
    context: { targets: nobody },
    actors: { waitTargetData, waitGameplayTagAdded, repeat },
  }).createMachine({
    invoke: { src: 'waitGameplayTagAdded', input: { tag: 'State.Stunned' }, onDone: { actions: 'cancel' } },
    initial: 'aiming',
    states: {
      aiming: {
        invoke: { src: 'waitTargetData', input: { targeter: lineTrace({ range: 10 }) } },
        on: {
          'target.valid': { target: 'channelling', actions: assign({ targets: ({ event }) => event.data }) },
          'target.cancelled': { actions: 'cancel' },
        },
      },
      channelling: {
        entry: ['commitCooldown', ({ context }) => context.ability.addCue('GameplayCue.Beam')],
        invoke: { src: 'repeat', input: { count: 5, interval: 500 }, onDone: 'spent' },
        on: {
          // A pulse that cannot be paid for cancels the ability, so its damage is skipped.
          'repeat.performed': {
            actions: [
              'commitCost',
              ({ context }) =>
                context.ability.applyEffectToTarget(damage, context.targets, { setByCaller: { amount: 8 } }),
            ],
          },
        },
      },
      spent: { type: 'final' },
    },
  }),
});

export const recipe: Recipe = {
  name: 'beam',
  definitions: [vitals, damage, stun, lineTrace, beam],
  create: (world) => void createFighters(world).giveAbility(beam, { inputId: 'beam' }),
  moves: [tap('beam'), move('server', 'stun', (hero) => hero.applyEffect(stun))],
  demo: ['beam', 1250, 'stun', 2000],
};
