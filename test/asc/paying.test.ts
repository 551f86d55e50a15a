import { expect, test } from 'vitest';
import { defineEffect, type AbilityConfig } from 'xstate-abilities';
import { arena } from './arena.js';

const boom = (): never => {
  throw new Error('boom');
};
/** Works when the cost is checked, and fails when it is paid. */
const failsOnCall = (nth: number) => () => (--nth === 0 ? NaN : -10);
const costOf = (magnitude: any, more = {}) =>
  defineEffect({ id: 'price', modifiers: [{ attribute: 'mana', op: 'add', magnitude }], ...more });

function commitWith(config: Partial<AbilityConfig>) {
  const { asc, errors, start } = arena();
  let paid;
  const dash = start({
    id: 'dash',
    cost: { mana: 10 },
    cooldown: 500,
    charges: { max: 2, recharge: 1000 },
    activate: (ability) => void (paid = ability.commit()),
    ...config,
  });
  return {
    paid,
    mana: asc.getAttribute('mana'),
    cooldown: asc.getCooldown(dash).remaining,
    charges: asc.getCharges(dash).count,
    errors: errors.length,
  };
}

test.each<[string, Partial<AbilityConfig>]>([
  ['a recharge that is not finite', { charges: { max: 2, recharge: () => Infinity } }],
  ['a recharge that throws', { charges: { max: 2, recharge: boom } }],
  ['a recharge whose value was not set', { charges: { max: 2, recharge: { setByCaller: 'time' } } }],
  ['a cooldown that is not finite', { cooldown: { duration: () => NaN } }],
  ['a cost that fails only when it is paid', { cost: costOf(failsOnCall(3)) }],
  ['a cost whose canApply throws', { cost: costOf(-10, { canApply: boom }) }],
])('a commit with %s pays nothing', (_, config) => {
  expect(commitWith(config)).toEqual({ paid: false, mana: 50, cooldown: 0, charges: 2, errors: 1 });
});

test('a magnitude is not asked again between working it out and paying it', () => {
  expect(commitWith({ cost: costOf(failsOnCall(4)) })).toEqual({
    paid: true,
    mana: 40,
    cooldown: 500,
    charges: 1,
    errors: 0,
  });
});

test("a throw from the game's own payment, or from onCommit, leaves the commit wholly paid", () => {
  let arrows = 5;
  const additionalCosts = [boom, () => void arrows--].map((pay) => ({ check: () => true, pay }));
  expect(commitWith({ additionalCosts, onCommit: boom })).toEqual({
    paid: true,
    mana: 40,
    cooldown: 500,
    charges: 1,
    errors: 2,
  });
  expect(arrows).toBe(4);
});

test.each([
  ['an event', (asc: any) => asc.sendGameplayEvent('Go')],
  ['a press', (asc: any) => asc.pressInput('go')],
  ['an activation by tag', (asc: any) => asc.tryActivateAbilitiesByTag(['Go'])],
])('a cost that cannot be worked out does not keep %s from the other abilities', (_, go) => {
  const { asc, give, errors } = arena();
  const shared = { tags: ['Go'], triggers: [{ tag: 'Go' }] };
  give({ id: 'broken', cost: costOf(boom), ...shared }, { inputId: 'go' });
  const sound = give({ id: 'sound', ...shared }, { inputId: 'go' });
  go(asc);
  expect([asc.isActive(sound), errors]).toEqual([true, ['boom']]);
});
