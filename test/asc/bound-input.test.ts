import { expect, test } from 'vitest';
import { setupAbility, waitCancel, waitConfirm } from 'xstate-abilities';
import { arena } from './arena.js';

test.each([
  ['confirm', waitConfirm],
  ['cancel', waitCancel],
] as const)('an input that is bound to %s is consumed only while something listens', (kind, wait) => {
  const { asc, log, give, start, watch } = arena();
  const machine = setupAbility({ actors: { wait } }).createMachine({
    initial: 'waiting',
    states: { waiting: { invoke: { src: 'wait', input: {}, onDone: 'done' } }, done: { type: 'final' } },
  });
  give({ id: 'punch', activate() {} }, { inputId: 'click' });
  start({ id: 'aim', machine });
  asc.bindInput({ [kind]: 'click' });
  watch('ability.ended');
  asc.pressInput('click');
  expect(log).toEqual(['ended aim']);
  asc.pressInput('click');
  expect(log).toEqual(['ended aim', 'ended punch']);
});
