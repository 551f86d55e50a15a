// An aura that slows enemies nearby. Each pulse refreshes a short effect, which runs out on whoever has left.
import { defineAbility, defineEffect, radius, setupAbility, waitTargetData } from 'xstate-abilities';
import { createFighters, move, vitals, type Recipe } from './stage.js';

const chill = defineEffect({
  id: 'aura.chill',
  duration: 600,
  stacking: { by: 'target', limit: 1 },
  grantedTags: ['State.Chilled'],
  modifiers: [{ attribute: 'speed', op: 'multiplyCompound', magnitude: 0.75 }],
});

export const aura = defineAbility({
  id: 'aura',
  activationPolicy: 'onSpawn',
  netExecution: 'serverOnly',
  netSecurity: 'serverOnly',
  machine: setupAbility({ actors: { waitTargetData } }).createMachine({
    initial: 'pulsing',
    states: {
      pulsing: {
        invoke: {
          src: 'waitTargetData',
          input: { targeter: radius({ radius: 5, filter: { require: ['Team.Enemy'] } }) },
        },
        on: {
          'target.valid': {
            target: 'resting',
            actions: ({ context, event }) => context.ability.applyEffectToTarget(chill, event.data),
          },
        },
      },
      resting: { after: { 500: 'pulsing' } },
    },
  }),
});

export const recipe: Recipe = {
  name: 'aura',
  definitions: [vitals, chill, radius, aura],
  create: (world) => void createFighters(world).giveAbility(aura),
  moves: [
    move('server', 'dummy leaves', (dummy) => dummy.world.spatial.move(dummy, { x: 20, y: 0 }), 'dummy'),
    move('server', 'dummy returns', (dummy) => dummy.world.spatial.move(dummy, { x: 2, y: 0 }), 'dummy'),
  ],
  demo: [1100, 'dummy leaves', 1000, 'dummy returns', 500],
};
