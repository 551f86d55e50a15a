import { expect, test } from 'vitest';
import { createWorld, defineAbility, defineAttributes, defineEffect, setupAbility } from 'xstate-abilities';

test("a refusal's message is the first entry of the table that matches", () => {
  const messages = { 'Ability.ActivateFail.Cost.Charges': 'Empty', 'Ability.ActivateFail.Cost': 'Too tired' };
  const potion = defineAbility({
    id: 'potion',
    cost: { mana: 1 },
    charges: { max: 1, recharge: 100 },
    failureMessages: messages,
    activate: (ability) => ability.commit(),
  });
  const hero = createWorld().createAsc({ attributes: [defineAttributes({ mana: 2 })] });
  hero.giveAbility(potion);
  hero.tryActivateAbility(potion);
  expect(hero.tryActivateAbility(potion).message).toBe('Empty');
  hero.setBaseAttribute('mana', 0);
  expect(hero.tryActivateAbility(potion).message).toBe('Too tired');
});

test('a held modifier on a meta attribute gets one warning', () => {
  const warnings: string[] = [];
  const hero = createWorld({ onWarning: (message) => warnings.push(message) }).createAsc({
    attributes: [defineAttributes({ damage: { base: 0, meta: true } })],
  });
  const modifiers = [{ attribute: 'damage', op: 'add', magnitude: 2 }] as const;
  const [held, ticking] = [
    defineEffect({ id: 'held', duration: 100, modifiers }),
    defineEffect({ id: 'ticking', duration: 100, period: 10, modifiers }),
  ];
  for (const effect of [held, held, ticking]) hero.applyEffect(effect);
  expect(warnings).toEqual([expect.stringContaining('Effect "held" holds a modifier on the meta attribute "damage"')]);
});

test.each([
  [
    () => defineAbility({ id: 'a', activate: async () => {} }),
    'not an async one or a generator. To wait, use a machine.',
  ],
  [() => defineAbility({ id: 'a', machine: setupAbility() as never }), 'as createMachine returns'],
  [
    () => defineEffect({ id: 'a', duration: 1, stacking: { by: 'target', max: 2 } as never }),
    'The options are: by, limit,',
  ],
])('a common mistake is told its fix (%#)', (mistake, fix) => expect(mistake).toThrow(fix));
