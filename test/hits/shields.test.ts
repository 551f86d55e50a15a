import { expect, test } from 'vitest';
import { defineAbility, defineEffect } from 'xstate-abilities';
import { add, damage, duel, health, of, physical, shield, shieldsOf, vitalsWith } from './rules.js';

test('the order is beforeExecute, shields, the clamp, afterExecute', () => {
  const seen: unknown[] = [];
  const { orc } = duel(
    vitalsWith({
      base: 50,
      beforeExecute: ({ magnitude }) => magnitude / 2,
      afterExecute: ({ asc, magnitude, absorbed, change }) =>
        void seen.push(magnitude, absorbed, change, asc.getEffects()),
    }),
  );
  orc.applyEffect(shield('ward', 30));
  const { changes, absorbed } = orc.applyEffect(physical, of(200));
  expect([seen, changes, absorbed]).toEqual([[-100, 30, -50, []], { health: -50 }, { health: 30 }]);
});

test('a hit that is wholly absorbed is still a hit', () => {
  const seen: unknown[] = [];
  const { world, orc } = duel(vitalsWith({ afterExecute: ({ change }) => void seen.push(change) }));
  orc.applyEffect(shield('ward', 30));
  world.onCue('GameplayCue', ({ event }) => seen.push(event));
  for (const type of ['effect.applied', 'attribute.changed'] as const) orc.on(type, () => seen.push(type));
  const { ok } = orc.applyEffect(
    defineEffect({ id: 'jab', modifiers: [add('health', -10)], cues: ['GameplayCue.Hit'] }),
  );
  expect([ok, seen, shieldsOf(orc)]).toEqual([true, [0, 'executed', 'effect.applied'], [20]]);
});

test('the shield that expires first absorbs first, then the older, and an inhibited one not at all', () => {
  const { orc } = duel();
  orc.applyEffect([
    shield('forever', 10, { duration: 'infinite' }),
    shield('older', 10),
    shield('newer', 10),
    shield('soon', 10, { duration: 1000 }),
    shield('off', 10, { duration: 500, ongoingRequirements: { require: ['A'] } }),
  ]);
  orc.applyEffect(physical, of(14));
  expect(shieldsOf(orc)).toEqual([10, 6, 10, 10]);
});

test('ticks and every kind of loss are absorbed, but not gains, costs, other attributes or a set base', () => {
  const { world, orc } = duel(vitalsWith({}, { mana: 50 }));
  orc.applyEffect(shield('ward', 200));
  orc.setBaseAttribute('health', 100);
  orc.giveAbilityAndActivateOnce(
    defineAbility({ id: 'pact', cost: { health: 10 }, activate: (ability) => void ability.commit() }),
  );
  orc.applyEffect(defineEffect({ id: 'trade', modifiers: [add('health', 30), add('mana', -10)] }));
  expect([health(orc), orc.getAttribute('mana'), shieldsOf(orc)]).toEqual([120, 40, [200]]);
  orc.applyEffect(damage('burn', [], { duration: 2000, period: 1000 }), of(10));
  world.tick(2000);
  orc.applyEffect(
    defineEffect({ id: 'halve', modifiers: [{ attribute: 'health', op: 'multiplyCompound', magnitude: 0.5 }] }),
  );
  expect([health(orc), shieldsOf(orc)]).toEqual([120, [120]]);
});

test('a shield goes when it is spent, even by fractions, and its follow-on then applies', () => {
  const { orc } = duel();
  const burst = defineEffect({ id: 'burst', duration: 100 });
  orc.applyEffect(shield('ward', 1, { followOn: { removed: [burst] } }));
  for (let i = 0; i < 10; i++) orc.applyEffect(physical, of(0.1));
  expect([health(orc), orc.getEffects().map(({ effect }) => effect)]).toEqual([1000, [burst]]);
});

test('stacks add their amounts, an application at the limit refills, and a new amount keeps the share left', () => {
  const { orc } = duel();
  const ward = shield('ward', { setByCaller: 'amount' }, { stacking: { by: 'target', limit: 2 } });
  const handle = orc.applyEffect(ward, of(30)).handle!;
  const steps = [
    () => orc.applyEffect(physical, of(20)),
    () => orc.applyEffect(ward, of(30)),
    () => orc.applyEffect(ward, of(30)),
    () => orc.removeEffect(handle, { stacks: 1 }),
    () => orc.applyEffect(physical, of(15)),
    () => orc.updateEffect(handle, of(100)),
    () => orc.updateEffect(handle, of(0)),
  ];
  expect(steps.map((step) => (step(), shieldsOf(orc)[0]))).toEqual([10, 40, 60, 30, 15, 50, undefined]);
});

test('a shield that could never work is refused', () => {
  const { orc } = duel();
  expect(() => shield('a', 0)).toThrow('absorb.amount must be a finite number above 0');
  expect(() => shield('a', 1, { duration: undefined })).toThrow('absorb needs a duration');
  const onMana = shield('a', 1, { absorb: { attribute: 'mana', amount: 1 } });
  expect(() => orc.applyEffect(onMana)).toThrow('has no attribute "mana"');
  expect(() => orc.applyEffect(shield('b', () => NaN))).toThrow('the amount to absorb must be a finite number');
  expect([orc.applyEffect(shield('c', () => -5)).reason, orc.getEffects()]).toEqual(['duration', []]);
  expect([orc.applyEffect(onMana, { skipMissingAttributes: true }).ok, shieldsOf(orc)]).toEqual([true, []]);
});
