import { expect, test } from 'vitest';
import { defineAbility, defineEffect, type AbilityRef, type Asc } from 'xstate-abilities';
import { arena } from './arena.js';

const sentences = (asc: Asc, ability: AbilityRef) => asc.explainActivation(ability).map((each) => each.explanation);

test('an explanation names the missing tags, the blocked input and the ability that holds the group', () => {
  const { asc, give, start } = arena();
  start({ id: 'ultimate', activationGroup: 'exclusiveBlocking' });
  const shot = give(
    { id: 'shot', activationRequiredTags: ['Armed', 'Awake'], activationGroup: 'exclusiveReplaceable' },
    { inputId: 'fire' },
  );
  asc.blockAbilityByInputId('fire');
  expect(sentences(asc, shot)).toEqual([
    'It needs Armed, Awake.',
    'Its input "fire" is blocked.',
    'The exclusiveBlocking ability "ultimate" is running.',
  ]);
});

test('an explanation lists each effect, ability and call that blocks, and no other', () => {
  const { asc, give, start } = arena();
  const spell = give({ id: 'spell', tags: ['Spell'] });
  const { handle } = asc.applyEffect(
    defineEffect({ id: 'silence', duration: 'infinite', blockAbilitiesWithTags: ['Spell', 'Song'] }),
  );
  const channel = start({ id: 'channel', blockAbilitiesWithTags: ['Spell'] });
  asc
    .getAbilityInstances(start({ id: 'lenient', blockAbilitiesWithTags: ['Spell'] }))[0]!
    .setShouldBlockOtherAbilities(false);
  asc.blockAbilitiesWithTags(['Spell']);
  expect(asc.explainActivation(spell)).toMatchObject([
    {
      explanation: 'Blocked by Spell (effect "silence"), Spell (ability "channel"), Spell (loose).',
      holders: [
        { tag: 'Spell', kind: 'effect', id: 'silence', handle, count: 1 },
        { tag: 'Spell', kind: 'ability', id: 'channel', handle: asc.getAbility(channel)!.handle, count: 1 },
        { tag: 'Spell', kind: 'loose', count: 1 },
      ],
    },
  ]);
});

test('a cost is explained by its shortfalls, and by the wait for a charge only when none is left', () => {
  const { world, asc, give } = arena();
  const charges = { max: 2, recharge: 1000 };
  const blink = give({ id: 'blink', cost: { mana: 30 }, charges, activate: (ability) => void ability.commit() });
  asc.tryActivateAbility(blink);
  expect(sentences(asc, blink)).toEqual(['It cannot be paid for: 10 mana short.']);
  expect(asc.explainActivation(blink)[0]).not.toHaveProperty('remaining');
  asc.setBaseAttribute('mana', 35);
  asc.tryActivateAbility(blink);
  world.tick(250);
  expect(asc.explainActivation(blink)).toMatchObject([
    { explanation: 'It cannot be paid for: 25 mana short, no charge for 750 ms more.', remaining: 750 },
  ]);
});

test('two steps of a cost that both fall short on one attribute add up', () => {
  const { asc, give } = arena();
  const modifiers = [-60, -5].map((magnitude) => ({ attribute: 'mana', op: 'add', magnitude }) as const);
  const spell = give({ id: 'spell', cost: defineEffect({ id: 'price', modifiers }) });
  expect(asc.explainActivation(spell)[0]!.shortfalls).toEqual([{ attribute: 'mana', short: 15 }]);
});

test.each([
  [{ failureTag: 'Ammo.Empty' }, 'Ammo.Empty'],
  [{}, 'an additional cost refused'],
])('an additional cost with %j is explained as "%s"', (more, words) => {
  const { asc, give } = arena();
  const shot = give({ id: 'shot', additionalCosts: [{ check: () => false, pay() {}, ...more }] });
  expect(sentences(asc, shot)).toEqual([`It cannot be paid for: ${words}.`]);
});

test('an ability that is not granted, or whose ASC is destroyed, has one explanation and cannot be activated', () => {
  const { asc } = arena();
  const stranger = defineAbility({ id: 'stranger' });
  expect(asc.canActivateAbility(stranger)).toBe(false);
  expect(asc.explainActivation(stranger)).toMatchObject([{ reason: 'invalidHandle', tags: [] }]);
  asc.destroy();
  expect(asc.explainActivation(stranger)).toEqual([
    { reason: 'destroyed', tags: [], explanation: 'The ASC is destroyed.' },
  ]);
});

test('a search by tags needs all of them, and leaves out what its tag requirements refuse unless told not to', () => {
  const { asc, give } = arena();
  give({ id: 'fireball', tags: ['Spell', 'Fire'] });
  give({ id: 'meteor', tags: ['Spell', 'Fire'], activationRequiredTags: ['Outdoors'] });
  give({ id: 'frostbolt', tags: ['Spell'] });
  const found = (checkRequirements?: boolean) =>
    asc.getAbilitiesByTag(['Spell', 'Fire'], { checkRequirements }).map(({ ability }) => ability.id);
  expect(found()).toEqual(['fireball']);
  expect(found(false)).toEqual(['fireball', 'meteor']);
});

test('a handle finds the same cooldown as its definition, and an unknown handle finds none', () => {
  const { asc, start } = arena();
  const dash = start({ id: 'dash', cooldown: { duration: 500, tags: ['Cooldown.Dash'] } });
  expect(asc.getCooldownTags(asc.getAbility(dash)!.handle)).toEqual(['Cooldown.Dash']);
  asc.clearAbility(dash);
  expect(asc.getCooldown(dash).remaining).toBe(500);
  expect(asc.getCooldownTags(9999)).toEqual([]);
  expect(asc.getCharges(9999)).toEqual({ count: 0, max: 0, remaining: 0 });
  expect(asc.isAbilityInputBlocked('fire')).toBe(false);
});
