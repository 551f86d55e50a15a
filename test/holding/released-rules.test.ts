import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { defineAbility, defineAbilitySet, defineAttributes, defineEffect, replay } from 'xstate-abilities';

const hasted = { attribute: 'haste', from: 'source', coefficient: -10, postAdd: 1000 } as const;
const unique = defineEffect({
  id: 'unique',
  duration: 'infinite',
  stacking: { by: 'target', limit: 1 },
  modifiers: [{ attribute: 'haste', op: 'add', magnitude: 25 }],
});
const definitions = [
  defineAttributes({ haste: 0, health: 100 }),
  defineEffect({
    id: 'bleed',
    duration: 3000,
    period: hasted,
    modifiers: [{ attribute: 'health', op: 'add', magnitude: -1 }],
  }),
  defineAbility({ id: 'dash', charges: { max: 2, recharge: hasted }, activate: (it) => void it.commit() }),
  defineAbilitySet({ id: 'item', effects: [{ effect: unique }] }),
];

// Made by 0.1.0: two dashes, a bleed and two items at 0, one item sold at 1,500, and the end at 3,000.
test('a version 1 recording still reads a recurring time once, and loses a shared effect with its first holder', () => {
  const file = new URL('../fixtures/saves/recurring-times-v1.json', import.meta.url);
  const player = replay(JSON.parse(readFileSync(file, 'utf8')), { definitions });
  player.seek(player.endsAt);
  expect([player.divergence, player.world.getAsc('hero')!.getAttributes()]).toEqual([
    undefined,
    { haste: 0, health: 97 },
  ]);
});
