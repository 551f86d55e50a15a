import { describe, expect, test } from 'vitest';
import { defineAttributes, type Modifier } from 'xstate-abilities';
import { add, arena, effect, held, instant, lasting, mod, timesOf } from './arena.js';

const half = mod('multiplyAdditive', 1.5);

describe('the formula', () => {
  test.each<[number, Modifier[]]>([
    [200, [half, half]],
    [0, [mod('multiplyAdditive', 0.5), mod('multiplyAdditive', 0.5)]],
    [225, [mod('multiplyCompound', 1.5), mod('multiplyCompound', 1.5)]],
    [100 / 3, [mod('divideAdditive', 2), mod('divideAdditive', 2)]],
    [
      157,
      [
        add(60),
        mod('multiplyAdditive', 1.25),
        mod('divideAdditive', 4),
        mod('multiplyCompound', 3),
        mod('addFinal', 7),
      ],
    ],
    [100, [mod('divideAdditive', 0)]],
    [225, [{ ...half, channel: 1 }, half]],
    [
      160,
      [
        { ...add(10), channel: 2 },
        { ...half, channel: -1 },
      ],
    ],
  ])('100 becomes %d under %j, and 100 again after them', (current, modifiers) => {
    const { asc } = arena();
    for (const modifier of modifiers) asc.applyEffect(held(modifier));
    expect([asc.getBaseAttribute('x'), asc.getAttribute('x')]).toEqual([100, current]);
    asc.removeEffects({});
    expect(asc.getAttribute('x')).toBe(100);
  });

  test('the earliest override wins', () => {
    const { asc } = arena();
    const first = asc.applyEffect(held(mod('override', 30)));
    asc.applyEffect(held(mod('override', 70)));
    expect(asc.getAttribute('x')).toBe(30);
    asc.removeEffect(first.handle!);
    expect(asc.getAttribute('x')).toBe(70);
  });

  test.each<[number, number, Modifier[]]>([
    [10, 30, [add(5), mod('multiplyAdditive', 2)]],
    [10, 25, [mod('multiplyAdditive', 2), add(5)]],
    [100, 225, [half, half]],
    [10, 4, [mod('override', 6), mod('divideAdditive', 2), mod('addFinal', 1)]],
  ])('executed modifiers take base %d to %d, one by one', (x, base, modifiers) => {
    const { asc } = arena({ x });
    asc.applyEffect(instant(...modifiers));
    expect(asc.getBaseAttribute('x')).toBe(base);
  });

  test('the stock filter keeps the strongest penalty, and a function keeps what it likes', () => {
    const { asc } = arena({
      x: { base: 600, filter: 'strongestPenalty' },
      y: { base: 600, filter: (all) => all.slice(0, 1) },
    });
    for (const amount of [-100, -200, 50]) asc.applyEffect(held(add(amount), add(amount, 'y')));
    expect(asc.getAttributes()).toEqual({ x: 450, y: 500 });
  });

  test("a modifier goes by the source's tags at the start and the target's tags now", () => {
    const { asc, source } = arena();
    source.addTag('Fire');
    const modifiers = [
      { ...add(1), sourceRequirements: { require: ['Fire'] } },
      { ...add(2), sourceRequirements: { ignore: ['Fire'] } },
      { ...add(10), targetRequirements: { require: ['Oiled'] } },
    ];
    asc.applyEffect(held(...modifiers), { source });
    source.removeTag('Fire');
    expect(asc.getAttribute('x')).toBe(101);
    asc.addTag('Oiled');
    expect(asc.getAttribute('x')).toBe(111);
    asc.applyEffect(instant(...modifiers), { source });
    expect(asc.getBaseAttribute('x')).toBe(112);
  });
});

describe('clamps', () => {
  const health = { max: 100, x: { base: 100, min: 0, max: 'max' } };

  test('overhealing leaves no hidden surplus, and announces nothing', () => {
    const { asc } = arena(health);
    const changes = timesOf(asc, 'attribute.changed');
    asc.applyEffect(instant(add(50)));
    expect(changes).toEqual([]);
    asc.applyEffect(instant(add(-30)));
    expect(asc.getAttribute('x')).toBe(70);
  });

  test('nor does regeneration', () => {
    const { world, asc } = arena({ x: { base: 95, max: 100 } });
    asc.applyEffect(effect({ duration: 10, period: 1, modifiers: [add(2)] }));
    world.tick(10);
    expect(asc.getAttribute('x')).toBe(100);
    asc.applyEffect(instant(add(-30)));
    expect(asc.getAttribute('x')).toBe(70);
  });

  test('a lower maximum lowers the value before any listener looks, and does not give it back', () => {
    const { asc } = arena(health);
    const seen: number[] = [];
    asc.on('attribute.changed', () => seen.push(asc.getAttribute('x')));
    asc.removeEffect(asc.applyEffect(held(add(-40, 'max'))).handle!);
    expect(seen).toEqual([60, 60, 60]);
    expect(asc.getAttributes()).toEqual({ max: 100, x: 60 });
  });

  test('listeners never see a value beyond the clamp', () => {
    const { asc } = arena({ x: { base: 600, min: 150, max: 1000 } });
    const seen: number[] = [];
    asc.on('attribute.changed', ({ to }) => seen.push(to));
    asc.removeEffect(asc.applyEffect(held(add(800))).handle!);
    expect(seen).toEqual([1000, 600]);
  });
});

describe('hooks', () => {
  const names = ['beforeExecute', 'beforeBaseChange', 'beforeChange', 'afterChange', 'afterExecute'];

  test('all five run for an executed modifier, and two for a held one', () => {
    const log: string[] = [];
    const { asc } = arena({
      x: { base: 1, ...Object.fromEntries(names.map((name) => [name, () => void log.push(name)])) },
    });
    asc.applyEffect(instant(add(1)));
    expect(log.splice(0)).toEqual(names);
    asc.applyEffect(held(add(1)));
    expect(log).toEqual(['beforeChange', 'afterChange']);
  });

  test('they change or veto', () => {
    const { asc } = arena({
      x: { base: 100, beforeExecute: ({ magnitude }) => magnitude < 0 && magnitude / 2 },
      y: { base: 0, beforeBaseChange: ({ to }) => Math.floor(to), beforeChange: ({ to }) => to * 10 },
    });
    asc.applyEffect(instant(add(50), add(-20), add(2.5, 'y')));
    expect([asc.getAttributes(), asc.getBaseAttribute('y')]).toEqual([{ x: 90, y: 20 }, 2]);
  });

  test('a meta attribute spreads 30 damage over shield and health, and returns to 0', () => {
    const { asc } = arena({
      shield: { base: 10, min: 0 },
      health: 100,
      damage: {
        base: 0,
        meta: true,
        afterExecute({ asc }) {
          const [damage, shield] = [asc.getAttribute('damage'), asc.getAttribute('shield')];
          asc.applyEffect(instant(add(-damage, 'shield'), add(Math.min(0, shield - damage), 'health')));
        },
      },
    });
    asc.applyEffect(instant(add(30, 'damage')));
    expect(asc.getAttributes()).toEqual({ shield: 0, health: 80, damage: 0 });
  });

  test('a hook that throws is reported, and the change goes on', () => {
    const errors: unknown[] = [];
    const beforeChange = () => {
      throw 'broken';
    };
    const { asc } = arena({ x: { base: 1, beforeChange } }, { onError: (error) => errors.push(error) });
    asc.applyEffect(instant(add(1)));
    expect([errors, asc.getAttribute('x')]).toEqual([['broken'], 2]);
  });
});

test('attribute.changed names the source and the effect', () => {
  const { asc, source } = arena();
  const events: unknown[] = [];
  asc.on('attribute.changed', (event) =>
    events.push([event.attribute, event.from, event.to, event.source?.id, event.effect?.id]),
  );
  asc.applyEffect(instant(add(0), add(5)), { source });
  expect(events).toEqual([['x', 100, 105, 'source', 'test']]);
});

test.each([
  ['instant', instant(add(1, 'y'), mod('multiplyCompound', 1e308))],
  ['held', held(add(1, 'y'), mod('multiplyCompound', 1e308))],
  [
    'computed',
    instant(
      add(1, 'y'),
      add(() => NaN),
    ),
  ],
])('a %s result that is not finite names the effect and the attribute, and writes nothing', (_, bad) => {
  const { asc } = arena({ x: 100, y: 0 });
  expect(() => asc.applyEffect(bad)).toThrow(/Effect "test".*"x"/);
  expect([asc.getAttributes(), asc.getEffects()]).toEqual([{ x: 100, y: 0 }, []]);
});

test('mistakes in attributes are named', () => {
  expect(() => defineAttributes({ x: { base: 1, min: 2, max: 1 } })).toThrow('Attribute "x": min 2 is above max 1.');
  expect(() => arena({ maxHp: 1, hp: { base: 1, max: 'maxHP' } })).toThrow('Did you mean "maxHp"?');
  expect(() => arena({ health: 1 }).asc.applyEffect(held(add(1, 'helth')))).toThrow(
    'no attribute "helth". Did you mean "health"?',
  );
});

describe('explainAttribute', () => {
  test('it gives the base, each modifier with its effect and source, the clamp and the result', () => {
    const { asc, source } = arena({ cap: 150, x: { base: 100, max: 'cap', filter: 'strongestPenalty' } });
    const haste = lasting({ id: 'haste', modifiers: [{ ...half, channel: 1 }], stacking: { by: 'target' } });
    asc.applyEffect(haste, { source });
    const { handle } = asc.applyEffect(haste, { source });
    for (const amount of [-5, -10]) asc.applyEffect(held(add(amount)));
    asc.applyEffect(lasting({ modifiers: [add(1)], ongoingRequirements: { require: ['Absent'] } }));
    const { modifiers, ...rest } = asc.explainAttribute('x');
    expect(rest).toEqual({
      attribute: 'x',
      base: 100,
      unclamped: 180,
      clamp: { bound: 'max', value: 150, attribute: 'cap' },
      current: 150,
    });
    expect(modifiers.map(({ magnitude, counted }) => [magnitude, counted])).toEqual([
      [-5, false],
      [-10, true],
      [2, true],
    ]);
    expect(modifiers[2]).toEqual({
      op: 'multiplyAdditive',
      magnitude: 2,
      channel: 1,
      effect: haste,
      handle,
      source,
      counted: true,
    });
  });

  test('it shows a clamp only when one cuts the value', () => {
    const { asc } = arena({ x: { base: 0, min: 0 } });
    expect(asc.explainAttribute('x')).toEqual({
      attribute: 'x',
      base: 0,
      modifiers: [],
      unclamped: 0,
      clamp: undefined,
      current: 0,
    });
    asc.applyEffect(held(add(-5)));
    expect(asc.explainAttribute('x')).toMatchObject({ unclamped: -5, clamp: { bound: 'min', value: 0 }, current: 0 });
  });
});
