import { defineEffect } from 'xstate-abilities';

export const damage = defineEffect({
  id: 'damage',
  modifiers: [{ attribute: 'health', op: 'add', magnitude: { setByCaller: 'amount', coefficient: -1 } }],
});

export const stun = defineEffect({
  id: 'stun',
  duration: 1000,
  tags: ['Debuff.Magic'],
  grantedTags: ['State.Stunned'],
  applicationRequirements: { ignore: ['State.Unstoppable'] },
  cancelAbilitiesWithTags: ['Ability.Attack', 'Ability.Spell'],
});
