import { expect, test } from 'vitest';
import { defineAbility, defineEffect } from 'xstate-abilities';
import { arena } from './arena.js';

test('an effect that a listener removes as its tag appears leaves no ability behind', () => {
  const { asc, log, errors, watch } = arena();
  const bite = defineAbility({ id: 'bite' });
  const curse = defineEffect({
    id: 'curse',
    duration: 'infinite',
    grantedTags: ['State.Cursed'],
    grantedAbilities: [{ ability: bite }],
  });
  asc.on('tag.changed', () => void asc.removeEffects({ effect: curse }), { tag: 'State.Cursed' });
  watch('ability.given');
  asc.applyEffect(curse);
  expect(asc.tryActivateAbility(bite)).toMatchObject({ ok: false, reason: 'invalidHandle' });
  expect({ log, errors }).toEqual({ log: [], errors: [] });
});
