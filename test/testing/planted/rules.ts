import { defineAttributes, defineEffect, type Asc, type EffectDefinition } from 'xstate-abilities';

/** Each variant of the game has one of these. The sound game has none. */
export const faults = [
  'looseTag',
  'looseBlock',
  'looseCue',
  'freeCast',
  'wrongOrder',
  'narrowWindow',
  'unluckyRoll',
  'noWayOut',
  'deadTarget',
  'healedCorpse',
] as const;
export type Fault = (typeof faults)[number];

export const stats = defineAttributes({
  health: { base: 60, min: 0, max: 60 },
  mana: { base: 50, min: 0 },
  armor: 20,
  rage: 0,
  boltsPaid: 0,
  boltsFired: 0,
});

export const disabled = ['State.Stunned', 'State.Dead'];

export const damage = defineEffect({
  id: 'damage',
  applicationRequirements: { ignore: ['State.Phased', 'State.Dead'] },
  modifiers: [{ attribute: 'health', op: 'add', magnitude: { setByCaller: 'amount', coefficient: -1 } }],
});

export const stun = defineEffect({
  id: 'stun',
  duration: 1000,
  grantedTags: ['State.Stunned'],
  cancelAbilitiesWithTags: ['Ability.Action'],
});

export const death: EffectDefinition = defineEffect({
  id: 'death',
  duration: 'infinite',
  grantedTags: ['State.Dead'],
  cancelAbilitiesWithTags: ['Ability.Action'],
});

/** The other hero, while it lives. */
export function enemyOf(asc: Asc): Asc | undefined {
  const enemy = asc.world.getAsc(asc.id === 'knight' ? 'mage' : 'knight');
  return enemy?.hasTag('State.Dead') ? undefined : enemy;
}

export function hurt(source: Asc, target: Asc | undefined, amount: number): void {
  target?.applyEffect(damage, { source, setByCaller: { amount } });
}

export function add(asc: Asc, attribute: string, amount: number): void {
  asc.setBaseAttribute(attribute, asc.getAttribute(attribute) + amount);
}
