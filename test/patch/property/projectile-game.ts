// A skillshot. Its effect holds the caster's power at the throw, whatever becomes of the caster.
import { defineAbility, defineAttributes, defineEffect, defineProjectile, launchProjectile } from 'xstate-abilities';
import { createFighters, move, tap, vitals, type Recipe } from '../../../examples/recipes/stage.js';

const magic = defineAttributes({ power: 25 });

const scorch = defineEffect({
  id: 'bolt.scorch',
  modifiers: [{ attribute: 'health', op: 'add', magnitude: { attribute: 'power', snapshot: true, coefficient: -1 } }],
});

const weakness = defineEffect({
  id: 'bolt.weakness',
  duration: 2000,
  modifiers: [{ attribute: 'power', op: 'override', magnitude: 5 }],
});

const bolt = defineProjectile({
  id: 'bolt',
  speed: 5,
  radius: 0.5,
  range: 10,
  filter: { relation: 'enemy' },
  effects: [scorch],
});

export const throwBolt = defineAbility({
  id: 'bolt',
  cost: { mana: 20 },
  cooldown: 500,
  activate(ability) {
    // A client shows its own bolt at once, and leaves the hit to the server.
    if (ability.commit()) launchProjectile(ability, bolt, { to: { x: 10, y: 0 } });
  },
});

export const recipe: Recipe = {
  name: 'projectile',
  definitions: [vitals, magic, scorch, weakness, bolt, throwBolt],
  create: (world) => void createFighters(world, [vitals, magic]).giveAbility(throwBolt, { inputId: 'throw' }),
  moves: [tap('throw'), move('server', 'weaken', (hero) => hero.applyEffect(weakness))],
  demo: ['throw', 100, 'weaken', 100, 100, 100, 100],
};
