// A three-hit combo. Each swing is a section of one montage, and a press between its hit and its end chains the next.
import { assign } from 'xstate';
import {
  defineAbility,
  playMontageAndWait,
  radius,
  setupAbility,
  waitGameplayEvent,
  waitInputPress,
  waitTargetData,
  type Montage,
} from 'xstate-abilities';
import { createFighters, damage, tap, vitals, type Recipe } from './stage.js';

const swings: Montage = {
  id: 'swings',
  length: 2000,
  sections: { swing1: { start: 0, end: 600 }, swing2: { start: 600, end: 1200 }, swing3: { start: 1200 } },
  notifies: [
    { at: 200, tag: 'Event.Hit', magnitude: 10 },
    { at: 800, tag: 'Event.Hit', magnitude: 15 },
    { at: 1600, tag: 'Event.Hit', magnitude: 30 },
  ],
};

export const combo = defineAbility({
  id: 'combo',
  activationOwnedTags: ['State.Attacking'],
  machine: setupAbility({
    context: { swing: 1, amount: 0 },
    actors: { playMontageAndWait, waitGameplayEvent, waitTargetData, waitInputPress },
  }).createMachine({
    id: 'combo',
    initial: 'swinging',
    states: {
      swinging: {
        invoke: {
          src: 'playMontageAndWait',
          input: ({ context }) => ({ montage: swings, section: `swing${context.swing}` }),
          onDone: 'over',
        },
        on: { 'montage.interrupted': { actions: 'cancel' } },
        initial: 'windUp',
        states: {
          windUp: {
            invoke: {
              src: 'waitGameplayEvent',
              input: { tag: 'Event.Hit' },
              onDone: { target: 'strike', actions: assign({ amount: ({ event }) => event.output.magnitude ?? 0 }) },
            },
          },
          strike: {
            invoke: { src: 'waitTargetData', input: { targeter: radius({ radius: 2 }) } },
            on: {
              'target.valid': {
                target: 'inputWindow',
                actions: ({ context: { ability, amount }, event }) =>
                  ability.applyEffectToTarget(damage, event.data, { setByCaller: { amount } }),
              },
              'target.cancelled': 'inputWindow',
            },
          },
          inputWindow: {
            invoke: {
              src: 'waitInputPress',
              onDone: {
                guard: ({ context }) => context.swing < 3,
                target: '#combo.swinging',
                reenter: true,
                actions: assign({ swing: ({ context }) => context.swing + 1 }),
              },
            },
          },
        },
      },
      over: { type: 'final' },
    },
  }),
});

export const recipe: Recipe = {
  name: 'combo',
  definitions: [vitals, damage, radius, combo],
  create: (world) => void createFighters(world).giveAbility(combo, { inputId: 'attack' }),
  moves: [tap('attack')],
  demo: ['attack', 300, 'attack', 300, 'attack', 900],
};
