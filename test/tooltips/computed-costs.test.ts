import { expect, test } from 'vitest';
import { defineAbility, describeAbility, restoreWorld, type Ability, type Asc } from 'xstate-abilities';
import { arena, vitals } from '../asc/arena.js';
import { createDuo } from '../net/duo.js';

const activate = (ability: Ability) => void ability.commit();
const cast = (asc: Asc, ability: Parameters<Asc['tryActivateAbility']>[0], times: number) =>
  Array.from({ length: times }, () => asc.tryActivateAbility(ability).ok);

test.each([
  { mana: ({ level }: { level: number }) => 10 * level },
  { mana: { curve: { keys: [[1, 10] as const, [3, 30] as const] } } },
  { mana: { attribute: 'health', coefficient: 0.1, postAdd: 10 } },
  { mana: { setByCaller: 'price' } },
])('any magnitude is an amount to check and to take (%#)', (cost) => {
  const { asc, give } = arena();
  const ability = give({ id: 'a', cost, activate }, { level: 2, setByCaller: { price: 20 } });
  expect(cast(asc, ability, 3)).toEqual([true, true, false]);
  expect(asc.getAttribute('mana')).toBe(10);
  expect(asc.explainActivation(ability)[0]!.shortfalls).toEqual([{ attribute: 'mana', short: 10 }]);
});

test('a cost that works out below 0 is free, and gives nothing', () => {
  const { asc, start } = arena();
  const ability = start({ id: 'a', cost: { mana: () => -5 }, activate });
  expect([asc.getAttribute('mana'), describeAbility(asc, ability).cost]).toEqual([50, { mana: 0 }]);
});

test.each([2, 3])('a cost that is not finite on its reading number %i leaves nothing paid', (bad) => {
  const { world, asc, start, errors } = arena();
  let readings = 0;
  const cost = { health: 5, mana: () => (++readings === bad ? Infinity : 5) };
  start({ id: 'a', cost, cooldown: 1000, charges: { max: 2, recharge: 10 }, activate });
  expect(errors).toEqual(['Effect "a.cost": the magnitude for "mana" must be a finite number, not Infinity.']);
  expect([asc.getAttribute('health'), asc.getAttribute('mana'), world.stats().effects]).toEqual([100, 50, 0]);
});

test('a maximum of charges that is not finite is an error, with nothing paid', () => {
  const { asc, give } = arena();
  const ability = give({ id: 'a', cost: { mana: 5 }, charges: { max: () => NaN, recharge: 10 }, activate });
  expect(() => asc.tryActivateAbility(ability)).toThrow('Ability "a": charges.max must be a finite number, not NaN.');
  expect(asc.getAttribute('mana')).toBe(50);
});

const blink = defineAbility({ id: 'blink', charges: { max: { attribute: 'mana' }, recharge: 1000 }, activate });

function withMax(max: number) {
  const stage = arena();
  stage.asc.setBaseAttribute('mana', max);
  stage.asc.giveAbility(blink);
  return stage;
}

test.each([
  [2.9, 2],
  [0.3 / 0.1, 3],
  [0.5, 0],
  [-1, 0],
])('a maximum of %d is %i charges', (exact, max) => {
  const { asc, give } = arena();
  const ability = give({ id: 'a', charges: { max: () => exact, recharge: 10 }, activate });
  expect(asc.getCharges(ability)).toEqual({ count: max, max, remaining: 0 });
  expect(cast(asc, ability, 4).filter(Boolean)).toHaveLength(max);
});

test('a maximum of 0 is explained', () => {
  expect(withMax(0).asc.explainActivation(blink)).toMatchObject([
    { reason: 'cost', explanation: 'It cannot be paid for: its maximum of charges is 0.' },
  ]);
});

test('a new level gives its extra charge at once', () => {
  const { asc, give } = arena();
  const ability = give({ id: 'a', charges: { max: ({ level }) => level, recharge: 1000 }, activate });
  expect(cast(asc, ability, 2)).toEqual([true, false]);
  asc.updateAbility(ability, { level: 2 });
  expect(asc.getCharges(ability)).toEqual({ count: 1, max: 2, remaining: 1000 });
  expect(cast(asc, ability, 2)).toEqual([true, false]);
});

test('a maximum that falls forgives no spent charge, in a save either', () => {
  const { world, asc } = withMax(3);
  cast(asc, blink, 3);
  asc.setBaseAttribute('mana', 1);
  for (const each of [restoreWorld(world.save(), { definitions: [vitals, blink] }), world]) {
    const hero = each.getAsc('hero')!;
    expect(hero.getCharges(blink)).toEqual({ count: 0, max: 1, remaining: 3000 });
    each.tick(2999);
    expect(cast(hero, blink, 1)).toEqual([false]);
    each.tick(1);
    expect(cast(hero, blink, 2)).toEqual([true, false]);
  }
});

test('a client predicts a computed cost and computed charges as the server has them', () => {
  const dash = defineAbility({
    id: 'dash',
    cost: { mana: { attribute: 'speed', coefficient: 0.02 } },
    charges: { max: { attribute: 'gold', coefficient: 0.3 }, recharge: 5000 },
    activate,
  });
  const { hero, mine, run } = createDuo([dash]);
  const state = (asc: Asc) => [asc.getAttribute('mana'), asc.getCharges(dash).count, asc.getCharges(dash).max];
  expect(cast(mine, dash, 3)).toEqual([true, true, false]);
  expect([state(mine), state(hero)]).toEqual([
    [80, 0, 2],
    [100, 2, 2],
  ]);
  run(500);
  for (const asc of [mine, hero]) expect(state(asc)).toEqual([80, 0, 2]);
  hero.setBaseAttribute('gold', 10);
  run(500);
  expect(cast(mine, dash, 2)).toEqual([true, false]);
  run(500);
  for (const asc of [mine, hero]) expect(state(asc)).toEqual([70, 0, 3]);
});
