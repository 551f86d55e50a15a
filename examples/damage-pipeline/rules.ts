import { defineAttributes, defineEffect, type Modifier } from 'xstate-abilities';

const change = (attribute: string): Modifier => ({ attribute, op: 'add', magnitude: { setByCaller: attribute } });
const wound = defineEffect({ id: 'wound', modifiers: [change('shield'), change('health')] });
const heal = defineEffect({ id: 'heal', modifiers: [change('health')] });

export const fighter = defineAttributes({
  maxHealth: 200,
  health: { base: 200, min: 0, max: 'maxHealth' },
  shield: { base: 0, min: 0 },
  armour: { base: 0, min: 0 },
  power: 40,
  critChance: { base: 0, min: 0, max: 1 },
  lifeSteal: 0,
  // All damage passes here: the shield takes it first, and weapons steal a share of the health really lost.
  damage: {
    base: 0,
    meta: true,
    afterExecute({ asc, source, effect, magnitude }) {
      const absorbed = Math.min(magnitude, asc.getAttribute('shield'));
      const lost = Math.min(magnitude - absorbed, asc.getAttribute('health'));
      asc.applyEffect(wound, { source, setByCaller: { shield: -absorbed, health: -lost } });
      if (effect?.tags.includes('Damage.Weapon'))
        source?.applyEffect(heal, { setByCaller: { health: lost * source.getAttribute('lifeSteal') } });
    },
  },
});

/** A critical hit doubles the damage, and 100 armour halves it. */
export const strike = defineEffect({
  id: 'strike',
  tags: ['Damage.Weapon'],
  executions: [
    {
      captures: {
        power: { attribute: 'power', snapshot: true },
        critChance: { attribute: 'critChance', snapshot: true },
        armour: { attribute: 'armour', from: 'target' },
      },
      calculate({ captured: { power = 0, critChance = 0, armour = 0 }, target }) {
        const raw = target.world.random() < critChance ? power * 2 : power;
        return [{ attribute: 'damage', op: 'add', magnitude: (raw * 100) / (100 + armour) }];
      },
    },
  ],
  cues: ['GameplayCue.Hit'],
});

export const barrier = defineEffect({ id: 'barrier', modifiers: [{ attribute: 'shield', op: 'add', magnitude: 30 }] });

/** Ignores armour: 4 damage a second for each of up to three stacks. */
export const poison = defineEffect({
  id: 'poison',
  tags: ['Debuff.Poison'],
  duration: 5000,
  period: 1000,
  modifiers: [{ attribute: 'damage', op: 'add', magnitude: 4 }],
  stacking: { by: 'target', limit: 3 },
  grantedTags: ['State.Poisoned'],
});

/** Removes every debuff, and keeps new ones off for two seconds. */
export const cleanse = defineEffect({
  id: 'cleanse',
  duration: 2000,
  removeEffects: [{ tags: ['Debuff'] }],
  immunities: [{ tags: ['Debuff'] }],
});
