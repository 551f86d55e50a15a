// An aura that slows enemies nearby. Two of them slow no more than one, and the chill lingers on whoever has left.
import { applyAura, defineAbility, defineEffect, setupAbility } from 'xstate-abilities';
import { createFighters, move, vitals, type Recipe } from '../../../examples/recipes/stage.js';

const chill = defineEffect({
  id: 'aura.chill',
  duration: 'infinite',
  stacking: { by: 'target', limit: 1 },
  grantedTags: ['State.Chilled'],
  modifiers: [{ attribute: 'speed', op: 'multiplyCompound', magnitude: 0.75 }],
});

export const aura = defineAbility({
  id: 'aura',
  activationPolicy: 'onSpawn',
  netExecution: 'serverOnly',
  netSecurity: 'serverOnly',
  machine: setupAbility({ actors: { applyAura } }).createMachine({
    invoke: { src: 'applyAura', input: { effect: chill, radius: 5, filter: { require: ['Team.Enemy'] }, linger: 600 } },
  }),
});

export const recipe: Recipe = {
  name: 'aura',
  definitions: [vitals, chill, aura],
  create: (world) => void createFighters(world).giveAbility(aura),
  moves: [
    move('server', 'dummy leaves', (dummy) => dummy.world.spatial.move(dummy, { x: 20, y: 0 }), 'dummy'),
    move('server', 'dummy returns', (dummy) => dummy.world.spatial.move(dummy, { x: 2, y: 0 }), 'dummy'),
  ],
  demo: [1100, 'dummy leaves', 1000, 'dummy returns', 500],
};
