import { expect, test } from 'vitest';
import { arena } from './arena.js';

test('an ability that its own canActivate removes does not start', () => {
  const { asc, log, errors, give, watch } = arena();
  const scroll = give({
    id: 'scroll',
    canActivate() {
      asc.clearAllAbilities();
      return true;
    },
  });
  watch('ability.activated');
  expect(asc.tryActivateAbility(scroll)).toMatchObject({ ok: false, reason: 'pendingRemoval' });
  expect({ log, errors }).toEqual({ log: [], errors: [] });
});
