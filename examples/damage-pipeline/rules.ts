import { defineAttributes, defineEffect } from 'xstate-abilities';

const heal = defineEffect({
  id: 'heal',
  modifiers: [{ attribute: 'health', op: 'add', magnitude: { setByCaller: 'amount' } }],
});

export const fighter = defineAttributes({
  maxHealth: 200,
  health: {
    base: 200,
    min: 0,
    max: 'maxHealth',
    onMaxChange: 'keepMissing',
    // Weapons steal a share of the health really lost, which leaves out what shields took and any overkill.
    afterExecute({ source, effect, change }) {
      if (effect?.tags.includes('Damage.Weapon'))
        source?.applyEffect(heal, { setByCaller: { amount: -change * source.getAttribute('lifeSteal') } });
    },
  },
  armour: { base: 0, min: 0 },
  power: 40,
  critChance: { base: 0, min: 0, max: 1 },
  lifeSteal: 0,
});

/** A critical hit doubles the damage, and 100 armour halves it. The cue finds `critical` in its `data`. */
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
      calculate({ captured: { power = 0, critChance = 0, armour = 0 }, target, addData }) {
        const critical = target.world.random() < critChance;
        addData({ critical });
        const raw = critical ? power * 2 : power;
        return [{ attribute: 'health', op: 'add', magnitude: (-raw * 100) / (100 + armour) }];
      },
    },
  ],
  cues: ['GameplayCue.Hit'],
});

export const barrier = defineEffect({ id: 'barrier', duration: 10_000, absorb: { attribute: 'health', amount: 30 } });

/** Ignores armour: 4 damage a second for each of up to three stacks. */
export const poison = defineEffect({
  id: 'poison',
  tags: ['Debuff.Poison'],
  duration: 5000,
  period: 1000,
  modifiers: [{ attribute: 'health', op: 'add', magnitude: -4 }],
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
