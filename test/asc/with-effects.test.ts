import { expect, test } from 'vitest';
import { defineAbility, defineEffect, setupAbility } from 'xstate-abilities';
import { arena } from './arena.js';

const endless = setupAbility({}).createMachine({});

test('an effect applied until the end loses only the stack that the ability added', () => {
  const { asc, start } = arena();
  const focus = defineEffect({ id: 'focus', duration: 'infinite', stacking: { by: 'target' } });
  const handle = asc.applyEffect(focus).handle!;
  const stance = start({ id: 'stance', machine: endless });
  asc.getAbilityInstances(stance)[0]!.applyEffectToOwner(focus, { untilEnd: true });
  expect(asc.getEffect(handle)?.stacks).toBe(2);
  asc.endAbility(stance);
  expect(asc.getEffect(handle)?.stacks).toBe(1);
});

test('getCooldown leaves out an inhibited effect, however long it has left', () => {
  const { asc, start } = arena();
  const dash = start({ id: 'dash', cooldown: { duration: 100, tags: ['Cooldown.Dash'] } });
  asc.applyEffect(
    defineEffect({
      id: 'cramp',
      duration: 900,
      grantedTags: ['Cooldown.Dash'],
      ongoingRequirements: { require: ['Cold'] },
    }),
  );
  expect(asc.getCooldown(dash).remaining).toBe(100);
  asc.addTag('Cold');
  expect(asc.getCooldown(dash).remaining).toBe(900);
});

test.each([
  [20, undefined],
  [21, 'cost'],
])('with 50 mana of which an effect holds back 30, a cost of %i is refused for: %s', (mana, reason) => {
  const { asc, give } = arena();
  const modifiers = [{ attribute: 'mana', op: 'add', magnitude: -30 }] as const;
  asc.applyEffect(defineEffect({ id: 'reserve', duration: 'infinite', modifiers }));
  expect(asc.tryActivateAbility(give({ id: 'bolt', cost: { mana } })).reason).toBe(reason);
});

test('a granted ability that runs through an inhibition of its effect is still there after it ends', () => {
  const { asc } = arena();
  const glide = defineAbility({ id: 'glide', machine: endless });
  asc.applyEffect(
    defineEffect({
      id: 'wings',
      duration: 'infinite',
      ongoingRequirements: { ignore: ['Wet'] },
      grantedAbilities: [{ ability: glide, removal: 'onEnd' }],
    }),
  );
  asc.tryActivateAbility(glide);
  asc.addTag('Wet');
  asc.removeTag('Wet');
  expect(asc.isActive(glide)).toBe(true);
  asc.endAbility(glide);
  expect(asc.tryActivateAbility(glide)).toEqual({ ok: true });
});

test('a spec names the effect that granted it, and a direct grant names none', () => {
  const { asc } = arena();
  const glide = defineAbility({ id: 'glide' });
  asc.giveAbility(glide);
  const wings = defineEffect({ id: 'wings', duration: 'infinite', grantedAbilities: [{ ability: glide }] });
  const { handle } = asc.applyEffect(wings);
  expect(asc.getAbilities().map(({ grantedBy }) => grantedBy)).toEqual([undefined, handle]);
});
