// Abilities that are over at once need no chart.
import { defineAbility } from 'xstate-abilities';
import { action } from './combat.js';
import { haste, warded } from './effects.js';

export const dash = defineAbility({
  ...action,
  id: 'dash',
  charges: { max: 2, recharge: 3000 },
  failureMessages: { ...action.failureMessages, 'Ability.ActivateFail.Cost': 'No charges left' },
  activate(ability) {
    if (ability.commit()) ability.applyEffectToOwner(haste);
  },
});

/** The one thing that can be done while stunned, which it ends. */
export const ward = defineAbility({
  ...action,
  id: 'ward',
  activationBlockedTags: ['State.Dead'],
  cost: { mana: 25 },
  cooldown: 10_000,
  activate(ability) {
    if (ability.commit()) ability.applyEffectToOwner(warded);
  },
});
