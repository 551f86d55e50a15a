// A toggled block: one press raises the shield, and the next lowers it.
import { defineAbility, defineAttributes, defineEffect, setupAbility, waitInputPress } from 'xstate-abilities';
import { createFighters, move, tap, vitals, type Recipe } from './stage.js';

const defence = defineAttributes({ damageTaken: 1 });

const shield = defineEffect({
  id: 'block.shield',
  duration: 'infinite',
  modifiers: [{ attribute: 'damageTaken', op: 'multiplyCompound', magnitude: 0.25 }],
});

const blow = defineEffect({
  id: 'block.blow',
  modifiers: [
    { attribute: 'health', op: 'add', magnitude: { attribute: 'damageTaken', from: 'target', coefficient: -20 } },
  ],
});

export const block = defineAbility({
  id: 'block',
  activationOwnedTags: ['State.Blocking'],
  machine: setupAbility({ actors: { waitInputPress } }).createMachine({
    initial: 'raised',
    states: {
      raised: {
        entry: ({ context }) => context.ability.applyEffectToOwner(shield, { untilEnd: true }),
        // An ability never hears the press that started it.
        invoke: { src: 'waitInputPress', onDone: 'lowered' },
      },
      lowered: { type: 'final' },
    },
  }),
});

export const recipe: Recipe = {
  name: 'block',
  definitions: [vitals, defence, shield, blow, block],
  create: (world) => void createFighters(world, [vitals, defence]).giveAbility(block, { inputId: 'block' }),
  moves: [tap('block'), move('server', 'blow', (hero) => hero.applyEffect(blow))],
  demo: ['block', 300, 'blow', 300, 'block', 300, 'blow', 300],
};
