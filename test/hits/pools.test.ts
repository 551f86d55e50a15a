import { expect, test } from 'vitest';
import { defineAttributes, defineEffect } from 'xstate-abilities';
import { add, duel, health, of, physical, vitalsWith } from './rules.js';

const giant = defineEffect({ id: 'giant', duration: 1000, modifiers: [add('maxHealth', 500)] });

test.each([
  ['keepRatio', 50, 100, 160, 80],
  ['keepMissing', 50, 100, 160, 110],
  [undefined, 50, 100, 160, 50],
  ['keepRatio', 2, 1000, 100, 1],
  ['keepMissing', 50, 1000, 100, 1],
  ['keepMissing', 0.5, 1000, 100, 0.5],
  ['keepMissing', 0, 1000, 100, 0],
  ['keepRatio', 0, 0, 100, 0],
  ['keepRatio', 0.1, 0.1, 0.7, 0.7],
] as const)('with %s, %d of %d under a maximum of %d is %d', (onMaxChange, base, from, to, expected) => {
  const { orc } = duel(vitalsWith({ base, onMaxChange }, { maxHealth: from }));
  orc.setBaseAttribute('maxHealth', to);
  expect(health(orc)).toBe(expected);
});

test('500 more maximum health is 500 more to lose, and is taken back at the end', () => {
  const { world, hero, orc } = duel(vitalsWith({ onMaxChange: 'keepMissing' }));
  for (const asc of [hero, orc]) asc.applyEffect(giant);
  expect([1, 2, 3, 4].map(() => (orc.applyEffect(physical, of(600)), health(orc)))).toEqual([900, 300, 0, 0]);
  const seen: number[] = [];
  hero.on('attribute.changed', ({ attribute, to }) => attribute === 'health' && seen.push(to));
  hero.applyEffect(physical, of(600));
  world.tick(1000);
  expect([seen, health(orc)]).toEqual([[900, 400], 0]);
});

test('onMaxChange needs a maximum that can change', () => {
  expect(() => defineAttributes({ health: { base: 1, max: 9, onMaxChange: 'keepRatio' } })).toThrow(
    'onMaxChange needs a max that names an attribute',
  );
});

test('the world warns once when a clamp swallows a change that the current value had room for', () => {
  const warnings: string[] = [];
  const { hero, orc } = duel(vitalsWith(), { onWarning: (message) => warnings.push(message) });
  hero.applyEffect(
    defineEffect({
      id: 'double',
      duration: 1000,
      modifiers: [{ attribute: 'health', op: 'multiplyCompound', magnitude: 2 }],
    }),
  );
  for (const amount of [-50, 2000]) hero.applyEffect(physical, of(amount));
  expect(warnings).toEqual([]);
  orc.applyEffect(defineEffect({ id: 'bonus', duration: 1000, modifiers: [add('health', 500)] }));
  for (let hit = 0; hit < 4; hit++) orc.applyEffect(physical, of(600));
  expect([health(orc), warnings]).toEqual([
    500,
    [expect.stringMatching(/"orc", attribute "health".*"onMaxChange".*"absorb"/)],
  ]);
});
