import { defineAttributes, defineEffect } from 'xstate-abilities';

export const vitals = defineAttributes({
  maxHealth: 100,
  health: {
    base: 100,
    min: 0,
    max: 'maxHealth',
    afterExecute({ asc, source }) {
      if (asc.getAttribute('health') === 0) asc.sendGameplayEvent('Event.Death', { instigator: source });
    },
  },
  mana: { base: 100, min: 0, max: 100 },
  /** Metres a second. */
  speed: 5,
  kills: 0,
});

const alive = { ignore: ['State.Dead'] };

export const damage = defineEffect({
  id: 'damage',
  tags: ['Harm'],
  applicationRequirements: alive,
  modifiers: [{ attribute: 'health', op: 'add', magnitude: { setByCaller: 'amount', coefficient: -1 } }],
  cues: ['GameplayCue.Hit'],
});

export const burn = defineEffect({
  id: 'burn',
  tags: ['Harm', 'Status'],
  duration: 3000,
  period: 500,
  applicationRequirements: alive,
  removalRequirements: { require: ['State.Dead'] },
  modifiers: [{ attribute: 'health', op: 'add', magnitude: -3 }],
  grantedTags: ['State.Burning'],
  cues: ['GameplayCue.Burning'],
});

export const stun = defineEffect({
  id: 'stun',
  tags: ['Harm', 'Status'],
  duration: { setByCaller: 'ms' },
  applicationRequirements: alive,
  removalRequirements: { require: ['State.Dead'] },
  modifiers: [{ attribute: 'speed', op: 'multiplyCompound', magnitude: 0 }],
  grantedTags: ['State.Stunned'],
  cancelAbilitiesWithTags: ['Ability'],
  cues: ['GameplayCue.Stunned'],
});

export const haste = defineEffect({
  id: 'haste',
  tags: ['Status'],
  duration: 600,
  stacking: { by: 'target', limit: 1 },
  modifiers: [{ attribute: 'speed', op: 'multiplyCompound', magnitude: 2.2 }],
  cues: ['GameplayCue.Haste'],
});

/** Heals, takes away all harm, and keeps more of it off. */
export const warded = defineEffect({
  id: 'warded',
  tags: ['Status'],
  duration: 3000,
  period: 500,
  modifiers: [{ attribute: 'health', op: 'add', magnitude: 5 }],
  removeEffects: [{ tags: ['Harm'] }],
  immunities: [{ tags: ['Harm'] }],
  cues: ['GameplayCue.Warded'],
});

export const focus = defineEffect({
  id: 'focus',
  duration: 'infinite',
  period: 1000,
  modifiers: [{ attribute: 'mana', op: 'add', magnitude: 7 }],
});

export const score = defineEffect({ id: 'score', modifiers: [{ attribute: 'kills', op: 'add', magnitude: 1 }] });

export const revive = defineEffect({
  id: 'revive',
  modifiers: [
    { attribute: 'health', op: 'override', magnitude: { attribute: 'maxHealth', from: 'target' } },
    { attribute: 'mana', op: 'override', magnitude: 100 },
  ],
  cues: ['GameplayCue.Revive'],
});

export const effects = [damage, burn, stun, haste, warded, focus, score, revive];
