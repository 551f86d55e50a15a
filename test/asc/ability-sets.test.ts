import { expect, test } from 'vitest';
import { defineAbilitySet, defineAttributes, defineEffect, restoreWorld, type AttributeSet } from 'xstate-abilities';
import { add, held, lasting } from '../effects/arena.js';
import { createDuo, vitals } from '../net/duo.js';
import { arena, damage } from './arena.js';

const setOf = (id: string, ...attributes: AttributeSet[]) => defineAbilitySet({ id, attributes });
const limits = defineAttributes({ maxRage: 10 });
const pools = defineAttributes({ rage: { base: 5, max: 'maxRage' } });
const usual = { health: 100, mana: 50 };

test('attributes that two sets grant stay until the second is cleared', () => {
  const { asc } = arena();
  const handles = ['axe', 'helm'].map((id) => asc.giveAbilitySet(setOf(id, limits)));
  asc.clearAbilitySet(handles[0]!);
  expect(asc.getAttributes()).toEqual({ ...usual, maxRage: 10 });
  asc.clearAbilitySet(handles[1]!);
  expect(asc.getAttributes()).toEqual(usual);
});

test.each([
  ['the limit first', [limits, pools]],
  ['the pool first', [pools, limits]],
  ['each clamping the other', [defineAttributes({ maxRage: { base: 10, min: 'rage' } }), pools]],
  ['both in one', [defineAttributes({ maxRage: 10, rage: { base: 5, max: 'maxRage' } })]],
])('clearing a set takes away a pool and its limit, listed with %s, on the client too', (_, attributes) => {
  const { hero, mine, run } = createDuo(attributes);
  const names = () => [hero, mine].map((asc) => ['maxRage', 'rage'].filter((name) => name in asc.getAttributes()));
  const handle = hero.giveAbilitySet(setOf('berserker', ...attributes));
  run(200);
  expect(names().flat()).toEqual(['maxRage', 'rage', 'maxRage', 'rage']);
  hero.clearAbilitySet(handle);
  run(200);
  expect(names()).toEqual([[], []]);
});

test.each([
  ['stays while that pool does', [0], { ...usual, maxRage: 10, rage: 5 }],
  ['goes if that pool has gone before it', [1, 0], usual],
  ['goes with that pool if it was cleared first', [0, 1], usual],
])("the limit of another set's pool %s", (_, cleared, left) => {
  const { asc } = arena();
  const handles = [setOf('limits', limits), setOf('pools', pools)].map((set) => asc.giveAbilitySet(set));
  for (const at of cleared) asc.clearAbilitySet(handles[at]!);
  expect(asc.getAttributes()).toEqual(left);
});

test('a limit that was cleared before its pool goes with it after a save, and on the client', () => {
  const { world, hero, mine, run } = createDuo([limits, pools]);
  const [limit, pool] = [setOf('limits', limits), setOf('pools', pools)].map((set) => hero.giveAbilitySet(set));
  hero.clearAbilitySet(limit!);
  run(200);
  const definitions = [vitals, limits, pools];
  const restored = restoreWorld(JSON.parse(JSON.stringify(world.save())), { definitions }).getAsc('hero')!;
  const values = () => [hero, mine, restored].map((asc) => asc.getAttributes()['maxRage']);
  expect(values()).toEqual([10, 10, 10]);
  for (const asc of [hero, restored]) asc.clearAbilitySet(pool!);
  run(200);
  expect(values()).toEqual([undefined, undefined, undefined]);
});

test('a limit that is granted again while it waits for its pool outlasts the pool', () => {
  const { asc } = arena();
  const [limit, pool] = [setOf('limits', limits), setOf('pools', pools)].map((set) => asc.giveAbilitySet(set));
  asc.clearAbilitySet(limit!);
  const again = asc.giveAbilitySet(setOf('helm', limits));
  asc.clearAbilitySet(pool!);
  expect(asc.getAttributes()).toEqual({ ...usual, maxRage: 10 });
  asc.clearAbilitySet(again);
  expect(asc.getAttributes()).toEqual(usual);
});

test('a chain of limits stays whole until the pool at its end goes', () => {
  const { asc } = arena();
  const chain = [defineAttributes({ cap: 20, spare: 1 }), defineAttributes({ maxRage: { base: 10, max: 'cap' } })];
  const [limit, pool] = [setOf('limits', ...chain), setOf('pools', pools)].map((set) => asc.giveAbilitySet(set));
  asc.clearAbilitySet(limit!);
  expect(asc.getAttributes()).toEqual({ ...usual, cap: 20, spare: 1, maxRage: 10, rage: 5 });
  asc.clearAbilitySet(pool!);
  expect(asc.getAttributes()).toEqual(usual);
});

test('attributes that go take along the effects that change or read them, on other ASCs too', () => {
  const { asc, foe } = arena();
  const [handle] = [asc, foe].map((each) => each.giveAbilitySet(setOf('axe', limits)));
  const reading = (id: string, from: 'source' | 'target', snapshot: boolean) =>
    lasting({ id, modifiers: [add({ attribute: 'maxRage', from, snapshot }, 'mana')] });
  asc.applyEffect(held(add(1, 'maxRage')));
  asc.applyEffect(reading('own', 'target', true));
  asc.applyEffect(reading('borrowed', 'source', false), { source: foe });
  foe.applyEffect(reading('lent', 'source', false), { source: asc });
  asc.clearAbilitySet(handle!);
  expect(asc.getEffects().map(({ effect }) => effect.id)).toEqual(['borrowed']);
  expect(foe.getEffects()).toEqual([]);
});

test('a set whose last effect throws takes back its base changes, new effects and stacks, with their times', () => {
  const { world, asc } = arena();
  const poison = defineEffect({
    id: 'poison',
    duration: 1000,
    period: 400,
    stacking: { by: 'target', period: 'reset' },
    modifiers: [add(-1, 'health')],
  });
  const broken = defineEffect({ id: 'broken', modifiers: [add(() => NaN, 'mana')] });
  const effects = [damage(30), poison, held(add(5, 'mana')), broken].map((effect) => ({ effect }));
  asc.applyEffect(poison);
  world.tick(300);
  const [before, values] = [asc.getEffects(), asc.getAttributes()];
  expect(() => asc.giveAbilitySet(defineAbilitySet({ id: 'curse', effects }))).toThrow('broken');
  expect([asc.getEffects(), asc.getAttributes()]).toEqual([before, values]);
  world.tick(100);
  expect(asc.getAttribute('health')).toBe(values['health']! - 1);
  world.tick(600);
  expect(asc.getEffects()).toEqual([]);
});
