import { expect, test } from 'vitest';
import { defineAbility, describeAbility, describeEffect, type EffectConfig } from 'xstate-abilities';
import { add, arena, effect, held, lasting, mod } from '../effects/arena.js';

const meta = { description: 'Ready in {cooldown}' };

test.each<[Partial<EffectConfig>, number, string]>([
  [{}, 500, 'Ready in 500'],
  [{ duration: 'infinite' }, Infinity, 'Ready in ∞'],
  [{ canApply: () => true }, 500, 'Ready in 500'],
  [{ canApply: () => false }, 0, 'Ready in 0'],
  [{ removalRequirements: { require: ['Hasted'] } }, 0, 'Ready in 0'],
])('a hasted caster is told that a cooldown with %o lasts %d', (config, time, text) => {
  const { asc } = arena();
  asc.addTag('Hasted');
  const cooldown = lasting({ duration: 500, grantedTags: ['Cooldown.Dash'], ...config });
  expect(describeAbility(asc, defineAbility({ id: 'dash', meta, cooldown }))).toMatchObject({ cooldown: time, text });
});

test('a cost that is a final addition is known without the attribute', () => {
  const cost = effect({ modifiers: [mod('addFinal', -5, 'rage')] });
  expect(describeAbility(arena().asc, defineAbility({ id: 'roar', cost })).cost).toEqual({ rage: 5 });
});

test('a running effect is described without the modifiers that it skipped', () => {
  const { asc } = arena();
  const { handle } = asc.applyEffect(held(add(1, 'rage'), add(2)), { skipMissingAttributes: true });
  expect(describeEffect(asc, handle!)!.modifiers).toEqual([{ attribute: 'x', op: 'add', magnitude: 2, active: true }]);
});
