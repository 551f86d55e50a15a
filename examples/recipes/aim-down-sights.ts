// Aim down sights while an input tag is held: a camera mode for the game to read, and a slower walk.
import { defineAbility, defineEffect, setupAbility, waitInputRelease } from 'xstate-abilities';
import { createFighters, move, vitals, type Recipe } from './stage.js';

const steady = defineEffect({
  id: 'aim.steady',
  duration: 'infinite',
  modifiers: [{ attribute: 'speed', op: 'multiplyCompound', magnitude: 0.5 }],
});

const flinch = defineEffect({
  id: 'aim.flinch',
  duration: 500,
  cancelAbilitiesWithTags: ['Ability.Aim'],
  blockAbilitiesWithTags: ['Ability.Aim'],
});

export const aim = defineAbility({
  id: 'aim',
  tags: ['Ability.Aim'],
  // It is tried in every tick while the input is held, so it comes back by itself after a flinch.
  activationPolicy: 'whileInputActive',
  activationOwnedTags: ['State.Aiming'],
  machine: setupAbility({ actors: { waitInputRelease } }).createMachine({
    initial: 'raised',
    states: {
      raised: {
        entry: ({ context: { ability } }) => {
          ability.setCameraMode({ fieldOfView: 40 });
          ability.applyEffectToOwner(steady, { untilEnd: true });
        },
        invoke: { src: 'waitInputRelease', input: { ifAlready: true }, onDone: 'lowered' },
      },
      lowered: { type: 'final' },
    },
  }),
});

export const recipe: Recipe = {
  name: 'aim-down-sights',
  definitions: [vitals, steady, flinch, aim],
  create: (world) => void createFighters(world).giveAbility(aim, { dynamicTags: ['Input.Aim'] }),
  moves: [
    move('player', 'hold', (hero) => hero.pressInputTag('Input.Aim')),
    move('player', 'let go', (hero) => hero.releaseInputTag('Input.Aim')),
    move('server', 'flinch', (hero) => hero.applyEffect(flinch)),
  ],
  demo: ['hold', 300, 'flinch', 600, 300, 'let go', 300],
};
