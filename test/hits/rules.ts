import { createWorld, defineAbility, defineAttributes, defineEffect, describeEffect } from 'xstate-abilities';
import type { Asc, AttributeConfig, EffectConfig, Magnitude, Modifier, WorldOptions } from 'xstate-abilities';

export const add = (attribute: string, magnitude: Magnitude): Modifier => ({ attribute, op: 'add', magnitude });

/** Takes `amount` from health. */
export const damage = (id: string, tags: string[] = [], config: Partial<EffectConfig> = {}) =>
  defineEffect({ id, tags, modifiers: [add('health', { setByCaller: 'amount', coefficient: -1 })], ...config });
export const physical = damage('physical', ['Damage.Physical']);
export const magic = damage('magic', ['Damage.Magic', 'Spell']);
export const of = (amount: number) => ({ setByCaller: { amount } });

export const stun = defineEffect({ id: 'stun', tags: ['Control'], duration: 1000, grantedTags: ['State.Stunned'] });
export const veil = defineEffect({
  id: 'veil',
  duration: 'infinite',
  stacking: { by: 'target' },
  immunities: [{ tags: ['Spell'], consume: true }],
});
export const shield = (id: string, amount: Magnitude, config: Partial<EffectConfig> = {}) =>
  defineEffect({ id, duration: 5000, absorb: { attribute: 'health', amount }, ...config });

export const vitalsWith = (
  health: Partial<AttributeConfig> = {},
  more: Record<string, number | AttributeConfig> = {},
) =>
  defineAttributes(
    { maxHealth: 1000, health: { base: 1000, min: 0, max: 'maxHealth', ...health }, ...more },
    { id: 'vitals' },
  );

export function duel(vitals = vitalsWith(), options?: WorldOptions) {
  const world = createWorld(options);
  const [hero, orc] = ['hero', 'orc'].map((id) => world.createAsc({ id, attributes: [vitals] })) as [Asc, Asc];
  return { world, hero, orc };
}

export const health = (asc: Asc) => asc.getAttribute('health');
export const shieldsOf = (asc: Asc) =>
  asc.getEffects().flatMap(({ handle }) => describeEffect(asc, handle)!.absorb?.left ?? []);

export function cast(asc: Asc, activate: Parameters<typeof defineAbility>[0]['activate'], sourceObject?: unknown) {
  const ability = defineAbility({ id: 'cast', activate });
  asc.giveAbility(ability, { sourceObject });
  asc.tryActivateAbility(ability);
  return ability;
}
