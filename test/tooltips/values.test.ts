import { expect, test } from 'vitest';
import { enqueueActions, raise, sendTo } from 'xstate';
import {
  createWorld,
  defineAbility,
  defineEffect,
  parseDefinitions,
  record,
  replay,
  restoreWorld,
  setupAbility,
  type Ability,
  type AbilityConfig,
  type CalculationContext,
} from 'xstate-abilities';
import { sharedDefinitions } from '../../src/net/digest.js';
import { worldStateOf } from '../../src/world/create-world.js';
import { arena, vitals } from '../asc/arena.js';

const windUp = ({ level }: CalculationContext) => 100 * level;

function running(values: AbilityConfig['values'], grant = {}) {
  const stage = arena();
  let ability!: Ability;
  stage.asc.tryActivateAbility(stage.give({ id: 'zap', values, onCommit: (it) => (ability = it) }, grant));
  return { ...stage, ability };
}

test('meta is a frozen copy that can be read from an ability, an effect and a parsed effect', () => {
  const meta = { name: 'Burn', icons: [{ size: 32 }] };
  const parsed = parseDefinitions({ effects: [{ id: 'c', meta }] }).effects['c']!;
  for (const definition of [defineAbility({ id: 'a', meta }), defineEffect({ id: 'b', meta }), parsed]) {
    expect(definition.meta).toEqual(meta);
    expect(() => ((definition.meta as typeof meta).icons[0]!.size = 1)).toThrow(TypeError);
  }
  expect(Object.isFrozen(meta)).toBe(false);
  expect(() => defineEffect({ id: 'e', meta: { at: new Date() as never } })).toThrow('meta.at is a Date');
});

test('the digest ignores meta, and covers values, computed costs and a computed maximum of charges', () => {
  const digest = (config: Partial<AbilityConfig>, meta?: string) => {
    const definitions = [defineAbility({ id: 'a', ...config }), defineEffect({ id: 'e', meta })];
    return sharedDefinitions(worldStateOf(createWorld({ definitions }), 'the test')).digest;
  };
  expect(digest({ meta: { name: 'A' }, values: {} }, 'E')).toBe(digest({}));
  expect(digest({ values: { a: 1, b: 2 } })).toBe(digest({ values: { b: 2, a: 1 } }));
  const variants = [1, 2].flatMap((coefficient) => {
    const scaled = { attribute: 'power', coefficient };
    return [
      { values: { x: coefficient } },
      { values: { x: scaled } },
      { cost: { mana: scaled } },
      { charges: { max: scaled, recharge: 5 } },
    ];
  });
  expect(new Set(variants.map((config) => digest(config))).size).toBe(8);
});

test('a value is any magnitude, worked out at the moment that it is read', () => {
  const keys = [[1, 10] as const, [3, 30] as const];
  const values = { fixed: 7, curve: { curve: { keys } }, mana: { attribute: 'mana' }, n: { setByCaller: 'n' }, windUp };
  const { asc, ability } = running(values, { level: 2, setByCaller: { n: 4 } });
  expect(Object.keys(values).map((name) => ability.value(name))).toEqual([7, 20, 50, 4, 200]);
  asc.setBaseAttribute('mana', 9);
  expect(ability.value('mana')).toBe(9);
});

test('a value reads the target that it is given, and throws without one', () => {
  const { foe, ability } = running({
    captured: { attribute: 'health', from: 'target', coefficient: 0.5 },
    asked: ({ target }) => target.getAttribute('health'),
  });
  foe.setBaseAttribute('health', 30);
  expect([ability.value('captured', foe), ability.value('asked', foe)]).toEqual([15, 30]);
  for (const name of ['captured', 'asked'])
    expect(() => ability.value(name)).toThrow(`Ability "zap": the value "${name}" reads the target.`);
});

test.each([
  ['damge', '"damge" is not among its values. Did you mean "damage"?'],
  ['toString', '"toString" is not among its values.'],
  ['damage', 'the value "damage" must be a finite number, not NaN.'],
  ['n', 'no value was set for "n".'],
  ['typo', 'the value "typo" reads the attribute "manna", which ASC "hero" lacks. Did you mean "mana"?'],
])('reading the value %s is an error that names the cause', (name, message) => {
  const { ability } = running({ damage: () => NaN, n: { setByCaller: 'n' }, typo: { attribute: 'manna' } });
  expect(() => ability.value(name)).toThrow(`Ability "zap": ${message}`);
});

test('a value that rolls draws from the world, and a recording follows it', () => {
  let ability!: Ability;
  const values = { roll: ({ source }: CalculationContext) => source!.world.random() };
  const definitions = [vitals, defineAbility({ id: 'a', values, onCommit: (it) => (ability = it) })] as const;
  const world = createWorld({ definitions });
  const recorder = record(world);
  const asc = world.createAsc({ attributes: [vitals] });
  asc.tryActivateAbility(asc.giveAbility(definitions[1]));
  expect(ability.value('roll')).toBe(createWorld().random());
  world.tick(1);
  const playback = replay(recorder.stop(), { definitions });
  playback.seek(playback.endsAt);
  expect(playback.divergence).toBeUndefined();
  expect(playback.world.random()).toBe(world.random());
});

const waits = (delay: string): object[] => [
  { after: { [delay]: { actions: 'end' } } },
  { entry: raise({ type: 'go' }, { delay } as never) },
  { entry: sendTo(({ self }) => self, { type: 'go' }, { delay } as never) },
  { entry: enqueueActions(({ enqueue }) => enqueue.raise({ type: 'go' }, { delay } as never)) },
];
const chart = (wait: object) => setupAbility().createMachine({ ...wait, on: { go: { actions: 'end' } } } as never);

test.each([200, windUp].flatMap((value) => waits('windUp').map((wait) => ({ value, wait }))))(
  'a chart waits for a value by its name, across a save (%#)',
  ({ value, wait }) => {
    const { world, asc, give } = arena();
    const ability = give({ id: 'a', values: { windUp: value }, machine: chart(wait) }, { level: 2 });
    asc.tryActivateAbility(ability);
    world.tick(199);
    for (const each of [restoreWorld(world.save(), { definitions: [vitals, ability] }), world]) {
      expect(each.stats().activeAbilities).toBe(1);
      each.tick(1);
      expect(each.stats().activeAbilities).toBe(0);
    }
  },
);

test('a misspelt delay is an error with a suggestion, at the definition unless it is enqueued', () => {
  const message = 'its chart uses the delay "windup", which is not among its delays. Did you mean "windUp"?';
  const configs = waits('windup').map((wait) => ({ id: 'a', values: { windUp }, machine: chart(wait) }));
  const { start, errors } = arena();
  start(configs.pop()!);
  expect(errors).toEqual([`Ability "a": ${message}`]);
  for (const config of configs) expect(() => defineAbility(config)).toThrow(message);
});

test('a name cannot be both a value and a delay of the chart', () => {
  const machine = setupAbility({ delays: { windUp: 5 } }).createMachine({});
  expect(() => defineAbility({ id: 'a', values: { windUp }, machine })).toThrow('"windUp" is both one of its values');
});
