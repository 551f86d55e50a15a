import { expect, test } from 'vitest';
import { setupAbility } from 'xstate-abilities';
import { arena } from './arena.js';

const endless = setupAbility({}).createMachine({});

test('a press does not start an ability again that an earlier one on the same input has just started', () => {
  const { asc, log, give, watch } = arena();
  give({ id: 'lead', activate: () => asc.tryActivateAbility(echo) }, { inputId: 'fire' });
  const echo = give({ id: 'echo', instancing: 'perExecution', machine: endless }, { inputId: 'fire' });
  watch('ability.activated', 'ability.failed');
  asc.pressInput('fire');
  expect(log).toEqual(['activated lead', 'activated echo']);
});

test('a tag that its first trigger takes away again does not fire the next', () => {
  const { asc, log, give, watch } = arena();
  const triggers = [{ tag: 'Burning', source: 'ownedTagAdded' }] as const;
  give({ id: 'douse', triggers, activate: () => asc.removeTag('Burning') });
  give({ id: 'panic', triggers });
  watch('ability.activated');
  asc.addTag('Burning');
  expect(log).toEqual(['activated douse']);
});
