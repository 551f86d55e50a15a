import { defineAttributes, defineEffect, type Ability, type Asc } from 'xstate-abilities';

export const maxCombo = 4;
export const walkingSpeed = 100;
export const disabled = ['State.Stunned', 'State.Dead'];

const dead = defineEffect({
  id: 'dead',
  duration: 'infinite',
  grantedTags: ['State.Dead'],
  cancelAbilitiesWithTags: ['Ability'],
});

export const vitals = defineAttributes({
  health: {
    base: 60,
    min: 0,
    max: 60,
    afterExecute: ({ asc }) => {
      if (asc.getAttribute('health') === 0 && !asc.hasTag('State.Dead')) asc.applyEffect(dead);
    },
  },
  speed: walkingSpeed,
});

export const damage = defineEffect({
  id: 'damage',
  modifiers: [{ attribute: 'health', op: 'add', magnitude: { setByCaller: 'amount', coefficient: -1 } }],
});

export const stun = defineEffect({
  id: 'stun',
  duration: 1200,
  grantedTags: ['State.Stunned'],
  cancelAbilitiesWithTags: ['Ability'],
  applicationRequirements: { ignore: ['State.Dead'] },
});

export const sharedDefinitions = [vitals, dead, damage, stun];

/** The other hero, while alive. */
export function foeOf(asc: Asc): Asc | undefined {
  return asc.world.getAscs().find((other) => other !== asc && !other.hasTag('State.Dead'));
}

/** The other hero, while alive and not hidden. */
export function visibleFoeOf(asc: Asc): Asc | undefined {
  const foe = foeOf(asc);
  return foe?.hasTag('State.Hidden') ? undefined : foe;
}

export function hurt(ability: Ability, target: Asc, amount: number): void {
  ability.applyEffectToTarget(damage, target, { setByCaller: { amount } });
}

export function addTo(asc: Asc, attribute: string, amount: number): void {
  asc.setBaseAttribute(attribute, asc.getBaseAttribute(attribute) + amount);
}
