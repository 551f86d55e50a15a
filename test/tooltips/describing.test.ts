import { expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineEffect,
  describeAbility,
  describeEffect,
  record,
  redefine,
  type Ability,
  type AbilityConfig,
  type Asc,
  type CalculationContext,
} from 'xstate-abilities';
import { arena } from '../asc/arena.js';
import { createDuo } from '../net/duo.js';

const activate = (ability: Ability) => void ability.commit();
const config: AbilityConfig = {
  id: 'fireball',
  meta: { description: 'Deals {damage} for {cost.mana} mana at rank {level}, {charges.max} times. {b}{toString}' },
  values: { damage: { attribute: 'health', coefficient: 0.55 } },
  cost: { mana: ({ level }) => 15 + 5 * level },
  cooldown: { duration: ({ level }) => 8000 / level },
  charges: { max: ({ level }) => level + 1, recharge: 9000 },
  activate,
};
const fireball = defineAbility(config);
const kinds = (asc: Asc) => asc.getEffects().map(({ handle }) => describeEffect(asc, handle)!.kind);

test('a description has the numbers that a cast then has', () => {
  const { asc } = arena();
  const handle = asc.giveAbility(fireball, { level: 2 });
  const description = describeAbility(asc, fireball);
  expect(description).toEqual({
    meta: config.meta,
    level: 2,
    cost: { mana: 25 },
    cooldown: 4000,
    charges: { max: 3, recharge: 9000 },
    values: { damage: 55.00000000000001 },
    text: 'Deals 55 for 25 mana at rank 2, 3 times. {b}{toString}',
  });
  asc.tryActivateAbility(fireball);
  expect([asc.getAttribute('mana'), asc.getCooldown(fireball).remaining]).toEqual([25, 4000]);
  expect(describeAbility(asc, handle)).toEqual(description);
  expect(describeAbility(asc, handle, { level: 4 })).toMatchObject({ level: 4, cost: { mana: 35 }, cooldown: 2000 });
});

test('an ability with no numbers has an empty description', () => {
  const empty = { level: 1, cost: {}, cooldown: 0, values: {}, text: '' };
  expect(describeAbility(arena().asc, defineAbility({ id: 'a', meta: null }))).toEqual({ ...empty, meta: null });
});

test('a world that ignores costs and cooldowns describes none', () => {
  const { cost, cooldown } = describeAbility(arena({ ignoreCosts: true, ignoreCooldowns: true }).asc, fireball);
  expect([cost, cooldown]).toEqual([{}, 0]);
});

test.each([
  [2 / 3, '0.67'],
  [1.005, '1.01'],
  [-1e-17, '0'],
  [-1234567.5, '-1234567.5'],
])('%d is written as %s', (x, text) => {
  const ability = defineAbility({ id: 'a', meta: { description: '{x}' }, values: { x } });
  expect(describeAbility(arena().asc, ability).text).toBe(text);
});

test('a game can write the numbers its own way', () => {
  const ability = defineAbility({ id: 'a', meta: { description: 'Every {cooldown}' }, cooldown: 1500 });
  const format = (value: number | undefined, name: string) => `$& ${name} ${value! / 1000} s`;
  expect(describeAbility(arena().asc, ability, { format }).text).toBe('Every $& cooldown 1.5 s');
});

test('describing changes nothing, draws no random number, and leaves ids unambiguous', () => {
  const { world, asc, give } = arena();
  const roll = () => 10 + 10 * world.random();
  const retries = () => {
    let tries = 1;
    while (world.random() > 0.1) tries++;
    return tries;
  };
  give({ id: 'a', cooldown: 5 });
  const rolled = { cost: { mana: roll }, cooldown: { duration: roll }, charges: { max: roll, recharge: roll } };
  const twin = defineAbility({ id: 'a', ...rolled, values: { roll, retries } });
  const [before, version, recorder] = [JSON.stringify(world.save()), asc.version, record(world)];
  expect(describeAbility(asc, twin)).toMatchObject({
    cost: { mana: 15 },
    cooldown: 15,
    charges: { max: 15, recharge: 15 },
    values: { roll: 15 },
  });
  expect(recorder.stop()).toMatchObject({ calls: [] });
  expect([JSON.stringify(world.save()), asc.version]).toEqual([before, version]);
  expect(world.random()).toBe(createWorld().random());
});

test('what reads a missing target, set-by-caller value or attribute is undefined until it is given', () => {
  const { asc, foe } = arena();
  const ability = defineAbility({
    id: 'a',
    meta: { description: '{share} {asked} {n} {rage}' },
    values: {
      share: { attribute: 'health', from: 'target', coefficient: 0.1 },
      asked: ({ targetTags }) => +targetTags.has('Wet'),
      n: ({ setByCaller }) => setByCaller('n'),
      rage: { attribute: 'rage' },
    },
    cost: { mana: { setByCaller: 'n' }, rage: 20 },
    cooldown: { duration: { setByCaller: 'n' } },
  });
  const { text, cost, cooldown } = describeAbility(asc, ability);
  expect([text, cost, cooldown]).toStrictEqual(['? ? ? ?', { mana: undefined, rage: 20 }, undefined]);
  foe.setBaseAttribute('health', 70);
  foe.addTag('Wet');
  expect(describeAbility(asc, ability, { target: foe, setByCaller: { n: 3 } })).toMatchObject({
    text: '7 1 3 ?',
    cost: { mana: 3 },
    cooldown: 3,
  });
});

test('a cost and a cooldown that are effects are described as they would apply', () => {
  const { asc, give } = arena();
  const cost = defineEffect({
    id: 'price',
    applicationRequirements: { ignore: ['Clearcasting'] },
    modifiers: [
      { attribute: 'mana', op: 'add', magnitude: -10 },
      { attribute: 'mana', op: 'multiplyCompound', magnitude: 0.5 },
      { attribute: 'health', op: 'add', magnitude: -5, sourceRequirements: { require: ['Cursed'] } },
    ],
  });
  const cooldown = defineEffect({ id: 'once', duration: 'infinite', grantedTags: ['Cooldown.Once'] });
  const ability = give({ id: 'a', cost, cooldown, activate });
  const description = describeAbility(asc, ability);
  expect([description.cost, description.cooldown]).toEqual([{ mana: 30 }, Infinity]);
  asc.tryActivateAbility(ability);
  expect([asc.getAttribute('mana'), kinds(asc)]).toEqual([20, ['cooldown']]);
  asc.addTag('Clearcasting');
  expect(describeAbility(asc, ability).cost).toEqual({});
});

test('an old definition is described as the one that has replaced it', () => {
  const { world, asc } = arena();
  const price = (magnitude: number) =>
    defineEffect({ id: 'price', modifiers: [{ attribute: 'mana', op: 'add', magnitude }] });
  redefine(world, [defineAbility({ id: 'fireball', values: { damage: 1 }, cost: price(-1) })]);
  redefine(world, [price(-2)]);
  expect(describeAbility(asc, fireball)).toMatchObject({ values: { damage: 1 }, cost: { mana: 2 } });
});

test('bad arguments and faulty magnitudes are errors that name the cause', () => {
  const { world, asc } = arena();
  expect(() => describeAbility({} as never, fireball)).toThrow('the first argument must be an ASC');
  expect(() => describeAbility(asc, 'fireball' as never)).toThrow('a result of defineAbility');
  expect(() => describeAbility(asc, 99)).toThrow('has no ability with the handle 99');
  expect(() => describeAbility(asc, fireball, { levl: 2 } as never)).toThrow('Did you mean "level"?');
  expect(() => describeEffect(asc, undefined as never)).toThrow('the handle must be a finite number');
  expect(() => describeAbility(asc, defineAbility({ id: 'a', values: { x: () => NaN } }))).toThrow('the value "x"');
  expect(world.random()).toBe(createWorld().random());
});

const haste = defineEffect({
  id: 'haste',
  meta: { icon: 'boot' },
  duration: 5000,
  stacking: { by: 'target' },
  ongoingRequirements: { ignore: ['Rooted'] },
  modifiers: [{ attribute: 'health', op: 'add', magnitude: { attribute: 'mana', coefficient: 0.1 } }],
});
const burn = defineEffect({
  id: 'burn',
  duration: 5000,
  period: 1000,
  modifiers: [
    { attribute: 'health', op: 'add', magnitude: ({ level }: CalculationContext) => -level },
    { attribute: 'mana', op: 'add', magnitude: { setByCaller: 'drain' } },
  ],
});

test('a running effect has its meta and its present magnitudes, until it ends', () => {
  const { world, asc } = arena();
  asc.applyEffect(haste);
  const handle = asc.applyEffect(haste).handle!;
  const modifier = { attribute: 'health', op: 'add', magnitude: 10, active: true };
  expect(describeEffect(asc, handle)).toEqual({ meta: { icon: 'boot' }, kind: 'effect', modifiers: [modifier] });
  asc.setBaseAttribute('mana', 20);
  asc.addTag('Rooted');
  expect(describeEffect(asc, handle)!.modifiers).toEqual([{ ...modifier, magnitude: 4, active: false }]);
  world.tick(5000);
  expect(describeEffect(asc, handle)).toBeUndefined();
});

test('a cooldown and a recharge are told from other effects, after their ability has gone too', () => {
  const { asc } = arena();
  asc.tryActivateAbility(asc.giveAbility(fireball));
  asc.applyEffect(haste);
  asc.clearAbility(fireball);
  expect(kinds(asc)).toEqual(['cooldown', 'recharge', 'effect']);
});

test('a client describes what the server does, but for what it is not sent', () => {
  const { hero, mine, theirs, run } = createDuo([fireball, haste, burn], { replication: 'full' });
  expect(describeAbility(mine, fireball)).toEqual(describeAbility(hero, fireball));
  mine.tryActivateAbility(fireball);
  expect(kinds(mine)).toEqual(['cooldown', 'recharge']);
  run(200);
  hero.applyEffect(haste);
  hero.applyEffect(burn, { level: 3, setByCaller: { drain: -2 } });
  run(200);
  const magnitudes = (asc: Asc) =>
    asc.getEffects().flatMap(({ handle }) => describeEffect(asc, handle)!.modifiers.map((each) => each.magnitude));
  expect(magnitudes(hero)).toEqual([8, -3, -2]);
  for (const asc of [mine, theirs]) {
    expect(kinds(asc)).toEqual(['cooldown', 'recharge', 'effect', 'effect']);
    expect(magnitudes(asc)).toEqual([8, -3, undefined]);
  }
});

test("a client gives no number for a tick that reads a source that it cannot see, in place of the target's", () => {
  const modifiers = (['source', 'target'] as const).map(
    (from) =>
      ({ attribute: 'health', op: 'add', magnitude: { attribute: 'mana', from, coefficient: -0.125 } }) as const,
  );
  const curse = defineEffect({ id: 'curse', duration: 9000, period: 5000, modifiers });
  const { hero, orc, mine, join, run } = createDuo([curse], { replication: 'full' });
  const blind = join([], { accept: { isRelevant: ({ id }) => id !== 'orc' } });
  orc.setBaseAttribute('mana', 40);
  hero.applyEffect(curse, { source: orc });
  run(500);
  const magnitudes = (asc: Asc) =>
    describeEffect(asc, asc.getEffects()[0]!.handle)!.modifiers.map((each) => each.magnitude);
  expect([hero, mine, blind.asc('hero')].map(magnitudes)).toEqual([
    [-5, -12.5],
    [-5, -12.5],
    [undefined, -12.5],
  ]);
  orc.destroy();
  expect(magnitudes(hero)).toEqual([-5, -12.5]);
});
