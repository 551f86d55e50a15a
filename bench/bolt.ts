// The predicted cast whose size the benchmark reports, and a test pins.
import {
  defineAbility,
  defineAttributes,
  defineEffect,
  lineTrace,
  setupAbility,
  waitTargetData,
} from 'xstate-abilities';

export const vitals = defineAttributes({ health: 1e6, mana: 1e6 });
export const damage = defineEffect({ id: 'damage', modifiers: [{ attribute: 'health', op: 'add', magnitude: -10 }] });
export const bolt = defineAbility({
  id: 'bolt',
  cost: { mana: 10 },
  cooldown: { duration: 500, tags: ['Cooldown.Bolt'] },
  machine: setupAbility({ actors: { waitTargetData } }).createMachine({
    invoke: { src: 'waitTargetData', input: { targeter: lineTrace({ range: 10 }), confirmation: 'instant' } },
    on: {
      'target.valid': {
        actions: ['commit', ({ context, event }) => context.ability.applyEffectToTarget(damage, event.data), 'end'],
      },
    },
  }),
});
