// A small game whose save is opened under changed definitions. With no changes, it is what the first release played.
import { defineAbility, defineAttributes, defineEffect, setupAbility, waitDelay, type World } from 'xstate-abilities';

export const add = (attribute: string, magnitude: number) => ({ attribute, op: 'add', magnitude }) as const;
export const times = (attribute: string, magnitude: number) =>
  ({ attribute, op: 'multiplyCompound', magnitude }) as const;

export function rules(changes: Record<string, object> = {}) {
  const { stats, haste, stance, dash, states } = changes;
  return {
    stats: defineAttributes(
      { speed: 300, armour: 10, reach: 10, guard: 0, mana: { base: 300, max: 300 }, ...stats },
      { id: 'stats' },
    ),
    haste: defineEffect({ id: 'haste', duration: 10_000, modifiers: [add('speed', 50)], ...haste }),
    stance: defineEffect({
      id: 'stance',
      duration: 'infinite',
      modifiers: [times('reach', 1.5), add('guard', 40)],
      ...stance,
    }),
    dash: defineAbility({
      id: 'dash',
      charges: { max: 3, recharge: 10_000 },
      activate: (ability) => void ability.commit(),
      ...dash,
    }),
    cast: defineAbility({
      id: 'cast',
      activationOwnedTags: ['Casting'],
      machine: setupAbility({ actors: { waitDelay } }).createMachine({
        initial: Object.keys(states ?? { windUp: {} })[0],
        states: { ...(states ?? { windUp: { after: { 5000: 'done' } } }), done: { type: 'final' } },
      } as any),
    }),
  };
}

export function opening(world: World): void {
  const { stats, haste, stance, dash, cast } = rules();
  const hero = world.createAsc({ id: 'hero', attributes: [stats] });
  hero.applyEffect(haste);
  hero.applyEffect(stance);
  hero.giveAbility(dash);
  for (let i = 0; i < 3; i++) hero.tryActivateAbility(dash);
  hero.tryActivateAbility(hero.giveAbility(cast));
  world.tick(4000);
}
