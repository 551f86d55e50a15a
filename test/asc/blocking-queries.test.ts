import { expect, test } from 'vitest';
import { defineAbility, defineEffect } from 'xstate-abilities';
import { createDuo } from '../net/duo.js';
import { arena } from './arena.js';

test('an input id is blocked until each block is taken back', () => {
  const { asc } = arena();
  asc.blockAbilityByInputId(1);
  asc.blockAbilityByInputId(1);
  asc.unblockAbilityByInputId(1);
  expect([1, '1', 2].map((id) => asc.isAbilityInputBlocked(id))).toEqual([true, false, false]);
  asc.unblockAbilityByInputId(1);
  expect(asc.isAbilityInputBlocked(1)).toBe(false);
  expect(() => asc.isAbilityInputBlocked({} as never)).toThrow('inputId');
});

test('inhibition can be read back', () => {
  const { asc } = arena();
  expect(asc.getUserAbilityActivationInhibited()).toBe(false);
  asc.setUserAbilityActivationInhibited(true);
  expect(asc.getUserAbilityActivationInhibited()).toBe(true);
});

test('the blocked ability tags are those of abilities, effects and calls, once each and by name', () => {
  const { world, asc, start } = arena();
  asc.blockAbilitiesWithTags(['Spell', 'Move']);
  asc.applyEffect(defineEffect({ id: 'disarm', duration: 100, blockAbilitiesWithTags: ['Attack.Melee'] }));
  const stance = start({ id: 'stance', blockAbilitiesWithTags: ['Item', 'Move'] });
  expect(asc.getBlockedAbilityTags()).toEqual(['Attack.Melee', 'Item', 'Move', 'Spell']);
  asc.endAbility(stance);
  world.tick(100);
  expect(asc.getBlockedAbilityTags()).toEqual(['Move', 'Spell']);
});

test('a running ability says whether it can be cancelled and whether it blocks, and an ended one says no', () => {
  const { asc, start } = arena();
  start({ id: 'stance', blockAbilitiesWithTags: ['Move'] });
  const ability = asc.getAbilityInstances()[0]!;
  const answers = () => [ability.canBeCancelled, ability.isBlockingOtherAbilities];
  expect(answers()).toEqual([true, true]);
  ability.setCanBeCancelled(false);
  expect(answers()).toEqual([false, true]);
  ability.setCanBeCancelled(true);
  ability.setShouldBlockOtherAbilities(false);
  expect(answers()).toEqual([true, false]);
  ability.setShouldBlockOtherAbilities(true);
  ability.end();
  expect(answers()).toEqual([false, false]);
});

test('a client cannot cancel an ability that only the server may end, and says so', () => {
  const oath = defineAbility({ id: 'oath', netSecurity: 'serverOnlyTermination' });
  const { hero, mine, run } = createDuo([oath]);
  mine.tryActivateAbility(oath);
  run(200);
  expect([mine, hero].map((asc) => asc.getAbilityInstances()[0]!.canBeCancelled)).toEqual([false, true]);
});

test('one call blocks, unblocks and then cancels, so that what it cancelled cannot start again', () => {
  const { asc, start } = arena();
  const slash = start({ id: 'slash', tags: ['Attack.Melee'] });
  const shoot = start({ id: 'shoot', tags: ['Attack.Ranged'] });
  const run = start({ id: 'run', tags: ['Move'] });
  const retries: unknown[] = [];
  asc.on('ability.ended', ({ ability }) => retries.push(asc.tryActivateAbility(ability).reason));
  asc.blockAbilitiesWithTags(['Spell']);
  const except = asc.getAbilityInstances(shoot)[0]!;
  asc.applyAbilityBlockAndCancelTags({ block: ['Attack'], unblock: ['Spell'], cancel: ['Attack'], except });
  expect([slash, shoot, run].map((ability) => asc.isActive(ability))).toEqual([false, true, true]);
  expect([retries, asc.getBlockedAbilityTags()]).toEqual([['tagsBlocked'], ['Attack']]);
});

test('that call cancels nothing unless it is given tags, and changes nothing if one is wrong', () => {
  const { asc, start } = arena({ tags: ['Attack'] });
  const slash = start({ id: 'slash', tags: ['Attack'] });
  asc.applyAbilityBlockAndCancelTags({});
  expect(() => asc.applyAbilityBlockAndCancelTags({ block: ['Attack'], cancel: ['Atack'] })).toThrow('Atack');
  expect([asc.isActive(slash), asc.getBlockedAbilityTags()]).toEqual([true, []]);
});
