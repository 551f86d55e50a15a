import { expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  describeAbility,
  hold,
  setupAbility,
  waitAbilityCommit,
  waitAttributeChange,
} from 'xstate-abilities';

const stats = defineAttributes({ health: 1000, mana: 200, armour: 0 });
const wound = defineEffect({
  id: 'wound',
  modifiers: [{ attribute: 'health', op: 'add', magnitude: { setByCaller: 'amount' } }],
});

function duel() {
  const world = createWorld();
  const [hero, foe] = ['hero', 'foe'].map((id) => world.createAsc({ id, attributes: [stats] })) as any[];
  return { world, hero, foe };
}

test("cost, cooldown, damage and the tooltip follow an ability's level", () => {
  const { hero, foe } = duel();
  const bolt = defineAbility({
    id: 'bolt',
    meta: { description: 'Deals {damage}.' },
    values: { damage: ({ level }) => 40 + 40 * level },
    cost: { mana: ({ level }) => 45 + 5 * level },
    cooldown: { duration: ({ level }) => 9000 - 1000 * level },
    activate: (ability) =>
      void (
        ability.commit() &&
        ability.applyEffectToTarget(wound, foe, { setByCaller: { amount: -ability.value('damage') } })
      ),
  });
  hero.updateAbility(hero.giveAbility(bolt), { level: 2 });
  hero.tryActivateAbility(bolt);
  expect([hero.getAttribute('mana'), hero.getCooldown(bolt).remaining, foe.getAttribute('health')]).toEqual([
    145, 7000, 880,
  ]);
  expect(describeAbility(hero, bolt).text).toBe('Deals 120.');
});

test("what a running passive holds follows its ability's level", () => {
  const { hero } = duel();
  const plating = defineEffect({
    id: 'plating',
    duration: 'infinite',
    modifiers: [{ attribute: 'armour', op: 'add', magnitude: ({ level }) => 10 * level }],
  });
  const passive = defineAbility({
    id: 'passive',
    activationPolicy: 'onSpawn',
    machine: setupAbility({ actors: { hold } }).createMachine({ invoke: { src: 'hold', input: { effect: plating } } }),
  });
  const handle = hero.giveAbility(passive);
  expect(hero.getAttribute('armour')).toBe(10);
  hero.updateAbility(handle, { level: 3 });
  expect(hero.getAttribute('armour')).toBe(30);
  hero.clearAbility(handle);
  expect(hero.getAttribute('armour')).toBe(0);
});

test('stealth ends at a commit or a wound, and the cast that breaks it deals half as much again', () => {
  const { hero, foe } = duel();
  const vanish = defineAbility({
    id: 'vanish',
    activationOwnedTags: ['State.Stealth'],
    machine: setupAbility({ actors: { waitAbilityCommit, waitAttributeChange } }).createMachine({
      invoke: [
        { src: 'waitAbilityCommit', input: {}, onDone: { actions: 'end' } },
        { src: 'waitAttributeChange', input: { attribute: 'health' }, onDone: { actions: 'end' } },
      ],
    }),
  });
  const stab = defineAbility({
    id: 'stab',
    activate(ability) {
      const amount = ability.asc.hasTag('State.Stealth') ? -150 : -100;
      if (ability.commit()) ability.applyEffectToTarget(wound, foe, { setByCaller: { amount } });
    },
  });
  for (const ability of [vanish, stab]) hero.giveAbility(ability);
  for (const ability of [vanish, stab, stab]) hero.tryActivateAbility(ability);
  expect(foe.getAttribute('health')).toBe(750);
  hero.tryActivateAbility(vanish);
  expect(hero.hasTag('State.Stealth')).toBe(true);
  hero.applyEffect(wound, { setByCaller: { amount: -1 } });
  expect(hero.hasTag('State.Stealth')).toBe(false);
});
