// A passive that makes its owner faster below 30% health.
import { defineAbility, defineEffect, hold, setupAbility, waitAttributeChangeRatioThreshold } from 'xstate-abilities';
import { createFighters, damage, move, vitals, type Recipe } from './stage.js';

const adrenaline = defineEffect({
  id: 'lastStand.adrenaline',
  duration: 'infinite',
  grantedTags: ['State.LastStand'],
  modifiers: [{ attribute: 'speed', op: 'add', magnitude: 200 }],
});

export const lastStand = defineAbility({
  id: 'lastStand',
  activationPolicy: 'onSpawn',
  netExecution: 'serverOnly',
  netSecurity: 'serverOnly',
  machine: setupAbility({ actors: { hold, waitAttributeChangeRatioThreshold } }).createMachine({
    invoke: {
      src: 'waitAttributeChangeRatioThreshold',
      input: { numerator: 'health', denominator: 'maxHealth', comparison: 'lessThan', value: 0.3, repeat: true },
    },
    on: { 'attribute.ratioThreshold': [{ guard: ({ event }) => event.matches, target: '.low' }, { target: '.fine' }] },
    initial: 'fine',
    states: {
      fine: {},
      low: { invoke: { src: 'hold', input: { effect: adrenaline } } },
    },
  }),
});

export const recipe: Recipe = {
  name: 'low-health',
  definitions: [vitals, damage, adrenaline, lastStand],
  create: (world) => void createFighters(world).giveAbility(lastStand),
  moves: [
    move('server', 'hurt', (hero) => hero.applyEffect(damage, { setByCaller: { amount: 40 } })),
    move('server', 'heal', (hero) => hero.applyEffect(damage, { setByCaller: { amount: -40 } })),
  ],
  demo: ['hurt', 300, 'hurt', 300, 'heal', 300],
};
