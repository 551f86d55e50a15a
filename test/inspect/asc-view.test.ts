import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  formula,
  parseDefinitions,
  record,
  redefine,
  replay,
} from 'xstate-abilities';
import { modifierOps } from '../../src/api/attribute-types.js';
import { ascStateOf } from '../../src/asc/asc-api.js';
import { ascView } from '../../src/inspect/session/asc/asc-view.js';
import { definitions, fireball, silence, skirmish } from './skirmish.js';
import { served, viewerOf } from './viewer-client.js';

const viewOf = (asc: unknown) => ascView(ascStateOf(asc)!);

function speedUnder(modifiers: object[], speed: object = {}) {
  const asc = createWorld().createAsc({ attributes: [defineAttributes({ speed: { base: 10, ...speed } })] });
  modifiers.forEach(({ inhibited, ...modifier }: any, at) =>
    asc.applyEffect(
      defineEffect({
        id: 'abcdefgh'[at]!,
        duration: 'infinite',
        modifiers: [{ attribute: 'speed', ...modifier }],
        ...(inhibited && { ongoingRequirements: { require: ['Never'] } }),
      }),
    ),
  );
  const { breakdown } = viewOf(asc).attributes[0]!;
  const lines = breakdown.map(({ from, term, total, unused }) => [from, term, total ?? unused].join(' ').trim());
  return { breakdown, lines, value: asc.getAttribute('speed') };
}

test("a breakdown is in the formula's order, with a total after each step", () => {
  const [times, plus] = [
    { op: 'multiplyAdditive', magnitude: 1.5 },
    { op: 'add', magnitude: 2 },
  ];
  expect(speedUnder([times, plus]).lines).toEqual(['base 10', 'b + 2 12', 'a × 1.5 18']);
  expect(speedUnder([times, { ...times, magnitude: 1.2 }], { max: 16 }).lines).toEqual([
    'base 10',
    'a + 50%',
    'b + 20%',
    'together × 1.7 17',
    'at most its max ≤ 16 16',
  ]);
});

test('it shows channels, and says why a modifier does not count', () => {
  const { lines } = speedUnder([
    { op: 'add', magnitude: 5 },
    { op: 'override', magnitude: 3 },
    { op: 'add', magnitude: 1, channel: 1 },
    { op: 'add', magnitude: 7, channel: 1, inhibited: true },
    { op: 'add', magnitude: 9, channel: 1, targetRequirements: { require: ['Wet'] } },
  ]);
  expect(lines).toEqual([
    'base 10 overridden by b',
    'a, channel 0 + 5 overridden by b',
    'b, channel 0 = 3 3',
    'c, channel 1 + 1 4',
    'd, channel 1 + 7 inhibited',
    'e, channel 1 + 9 its tags are not met',
  ]);
});

test('whatever the modifiers, doing the sum as it is written gives the value', () => {
  const modifier = fc.record({
    op: fc.constantFrom(...modifierOps),
    magnitude: fc.constantFrom(0.75, 1.25, 2, 3),
    channel: fc.integer({ min: 0, max: 2 }),
    inhibited: fc.constantFrom(false, false, true),
  });
  const rules = fc.constantFrom(
    {},
    { min: 5, max: 25 },
    { filter: 'strongestPenalty' },
    { beforeChange: ({ to }: any) => Math.floor(to) },
  );
  const property = fc.property(fc.array(modifier, { minLength: 1, maxLength: 8 }), rules, (modifiers, speed) => {
    const { breakdown, value } = speedUnder(modifiers, speed);
    let sum = breakdown[0]!.unused ? NaN : 10;
    for (const { term, total } of breakdown.filter(({ total }) => total !== undefined)) {
      const [sign, number] = [term[0]!, Number(term.slice(2))];
      sum = { '+': sum + number, '×': sum * number, '÷': sum / (number || 1) }[sign] ?? number;
      expect(Math.abs(Number(total) - sum)).toBeLessThan(0.001 + Math.abs(sum) / 200);
    }
    expect(Math.abs(sum - value)).toBeLessThan(0.001 + Math.abs(value) / 200);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('formulas are shown with their values, and a shield with what is left', () => {
  const { all, attributes, abilities, effects } = parseDefinitions({
    attributes: { stats: { health: 100, mana: 50, power: 10 } },
    effects: [
      {
        id: 'ward',
        duration: '2000 * level',
        absorb: { attribute: 'health', amount: 'source.power * 3' },
        immunities: [{ consume: true, tags: ['Spell'] }],
      },
      {
        id: 'venom',
        duration: 5000,
        period: 1000,
        modifiers: [{ attribute: 'health', op: 'add', magnitude: '-source.power / 2' }],
      },
    ],
    abilities: [
      {
        id: 'zap',
        cost: { mana: '5 + level' },
        cooldown: '500 * level',
        values: { hit: 'source.power * 2', drain: 'target.mana / 2' },
      },
    ],
  });
  const asc = createWorld({ definitions: all }).createAsc({ attributes: [attributes.stats!] });
  asc.giveAbility(abilities.zap!, { level: 2 });
  for (const effect of [effects.ward!, effects.venom!]) asc.applyEffect(effect, { source: asc });
  asc.world.tick(1000);
  const view = viewOf(asc);
  const written = ({ formulas }: any) => formulas.map(({ name, text, value }: any) => `${name} = ${text} → ${value}`);
  expect([view.abilities[0], ...view.effects].map(written)).toEqual([
    [
      'mana cost = 5 + level → 7',
      'cooldown = 500 * level → 1000',
      'hit = source.power * 2 → 20',
      'drain = target.mana / 2 → undefined',
    ],
    ['duration = 2000 * level → 2000', 'absorbs = source.power * 3 → 30'],
    ['health = -source.power / 2 → -5'],
  ]);
  expect(view.effects[0]).toMatchObject({
    shield: { left: '25' },
    immunities: ['stops one spell with tags ["Spell"]'],
  });
});

test("an ability's own cooldown tag can be read, in the list and in a refusal", () => {
  const { mage } = skirmish();
  const skeleton = defineAbility({ id: 'GA_Skeleton', cooldown: 1000 });
  mage.tryActivateAbility(mage.giveAbility(skeleton));
  const { tags, abilities } = viewOf(mage);
  expect(tags.map(({ name }) => name)).toEqual(['Cooldown.Ability.GA_Skeleton']);
  expect(abilities.at(-1)!.refusals[0]!.explanation).toContain('Cooldown.Ability.GA_Skeleton');
  expect(mage.hasTag('Cooldown.Ability.^G^A_^Skeleton')).toBe(true);
});

test('a button that does nothing says why', async () => {
  const { world, mage } = skirmish();
  const { control } = await viewerOf(await served(world, { controls: true }));
  const target = { asc: 'mage', spec: mage.getAbility(fireball)!.handle };
  await control({ type: 'activate', ...target });
  mage.getAbilityInstances()[0]!.setCanBeCancelled(false);
  expect((await control({ type: 'cancel', ...target })).problem).toBe('fireball goes on: it cannot be cancelled now.');
  mage.getAbilityInstances()[0]!.end();
  mage.setBaseAttribute('mana', 0);
  mage.applyEffect(silence);
  expect((await control({ type: 'activate', ...target })).problem).toBe('Refused: cost, tagsBlocked');
});

test('looking changes nothing: a game that is watched all along replays without the inspector', async () => {
  const gamble = defineAbility({ id: 'gamble', canActivate: ({ asc }) => asc.world.random() < 0.5 });
  const { world, mage } = skirmish();
  const { ask } = await viewerOf(await served(world));
  mage.giveAbility(gamble);
  const recorder = record(world);
  for (let turn = 0; turn < 10; turn++) {
    for (const ability of [gamble, fireball]) mage.tryActivateAbility(ability);
    await ask({ stage: true });
    mage.confirmInput();
    world.tick(700);
  }
  const played = replay(recorder.stop(), { definitions: [...definitions, gamble] });
  played.seek(played.endsAt);
  expect(played.divergence).toBeUndefined();
});

test('a number that its formula no longer gives is marked', () => {
  const ward = (size: number) =>
    defineEffect({
      id: 'ward',
      duration: formula('1000 * level'),
      absorb: { attribute: 'health', amount: formula(`${size}`) },
    });
  const world = createWorld();
  const mage = world.createAsc({ attributes: [defineAttributes({ health: 100 })] });
  const values = () => ascView(ascStateOf(mage)!).effects[0]!.formulas.map(({ value }) => value);
  const { handle } = mage.applyEffect(ward(30));
  redefine(world, [ward(80)]);
  expect(values()).toEqual(['1000', '30 (earlier; now 80)']);
  mage.updateEffect(handle!, { level: 3 });
  expect(values()[0]).toBe('1000 (earlier; now 3000)');
});

test('a duration is worked out for one stack, however many there are', () => {
  const rage = defineEffect({ id: 'rage', duration: formula('1000 * stacks'), stacking: { by: 'target', limit: 3 } });
  const mage = createWorld().createAsc();
  for (let count = 0; count < 3; count++) mage.applyEffect(rage);
  expect(viewOf(mage).effects[0]).toMatchObject({ stacks: 3, formulas: [{ value: '1000' }] });
});
