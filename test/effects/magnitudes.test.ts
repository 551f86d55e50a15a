import { expect, test } from 'vitest';
import { defineAttributes, type Magnitude } from 'xstate-abilities';
import { add, arena, effect, held, instant, lasting, timesOf } from './arena.js';

const curve = {
  keys: [
    [0, 0],
    [100, 1000],
  ],
} as const;
const power = { attribute: 'power' };

test.each<[Magnitude, number]>([
  [{ curve, coefficient: 2 }, 60],
  [{ ...power, coefficient: 1.5, preAdd: 4, postAdd: 10 }, 136],
  [{ ...power, read: 'base' }, 50],
  [{ ...power, read: 'bonus' }, 30],
  [{ ...power, from: 'target' }, 50],
  [{ ...power, curve }, 800],
  [{ setByCaller: 'amount', coefficient: -1 }, -7],
  [({ level, setByCaller }) => level * setByCaller('amount'), 21],
  [
    { captures: { a: power, b: { ...power, from: 'target' } }, calculate: ({ captured }) => captured.a! * captured.b! },
    4000,
  ],
])('the magnitude %j is %d', (magnitude, value) => {
  const { asc, source } = arena({ x: 0, power: 50 });
  source.applyEffect(held(add(30, 'power')));
  asc.applyEffect(instant(add(magnitude)), { source, level: 3, setByCaller: { amount: 7 } });
  expect(asc.getAttribute('x')).toBe(value);
});

test('durations and periods are magnitudes too', () => {
  const { world, asc } = arena();
  const ticks = timesOf(asc, 'attribute.changed');
  asc.applyEffect(effect({ duration: { curve }, period: { setByCaller: 'gap' }, modifiers: [add(1)] }), {
    setByCaller: { gap: 4 },
  });
  world.tick(50);
  expect(ticks).toEqual([4, 8]);
});

test('a missing set-by-caller value is an error at application, even for a later tick', () => {
  const { asc } = arena();
  expect(() => asc.applyEffect(lasting({ period: 1, modifiers: [add({ setByCaller: 'amount' })] }))).toThrow(
    'Effect "test": no value was set for "amount".',
  );
  expect(asc.getEffects()).toEqual([]);
});

test.each([
  ['source', true, [10, 10]],
  ['source', false, [20, 30]],
  ['target', true, [20, 20]],
  ['target', false, [20, 30]],
] as const)(
  'made at 10, applied at 20, then 30: a capture from the %s with snapshot %s gives %j',
  (from, snapshot, values) => {
    const { asc, source } = arena({ x: 0, power: 10 });
    const read = from === 'source' ? source : asc;
    const spec = JSON.parse(JSON.stringify(source.makeEffectSpec(held(add({ ...power, from, snapshot })))));
    read.setBaseAttribute('power', 20);
    asc.applyEffect(spec);
    const atFirst = asc.getAttribute('x');
    read.setBaseAttribute('power', 30);
    expect([atFirst, asc.getAttribute('x')]).toEqual(values);
  },
);

test('each tick reads a live capture anew, and the last value holds when the source is gone', () => {
  const { world, asc, source } = arena({ x: 0, y: 0, z: 0, power: 10 });
  const spec = source.makeEffectSpec(effect({ id: 'arrow', modifiers: [add(power, 'z')] }));
  asc.applyEffect(lasting({ period: 1, modifiers: [add(power)] }), { source });
  asc.applyEffect(held(add(power, 'y')), { source });
  world.tick(1);
  source.applyEffect(held(add(10, 'power')));
  source.destroy();
  world.tick(2);
  asc.applyEffect(spec);
  expect(asc.getAttributes()).toEqual({ x: 50, y: 20, z: 20, power: 10 });
});

test('a circular dependency names the cycle and applies nothing', () => {
  const { asc, source } = arena();
  const link = held(add({ attribute: 'x' }));
  asc.applyEffect(link, { source });
  expect(() => source.applyEffect(link, { source: asc })).toThrow(
    'circular dependency: source.x → target.x → source.x',
  );
  expect(source.getEffects()).toEqual([]);
});

test('a modifier may follow the base of its own attribute', () => {
  const { asc } = arena();
  asc.applyEffect(held(add({ attribute: 'x', read: 'base' })));
  asc.setBaseAttribute('x', 5);
  expect(asc.getAttribute('x')).toBe(10);
});

test('all magnitudes are computed before the first is executed', () => {
  const { asc } = arena({ x: 1, y: 2 });
  asc.applyEffect(instant(add({ attribute: 'y' }), add({ attribute: 'x' }, 'y')));
  expect(asc.getAttributes()).toEqual({ x: 3, y: 3 });
});

test('an execution reads captures and tags of both sides, and returns several modifiers', () => {
  const { asc, source } = arena({ x: 0, y: 0, power: 10 });
  source.addTag('Fire');
  asc.addTag('Oiled');
  const blast = effect({
    executions: [
      {
        captures: { power },
        calculate: ({ captured, sourceTags, targetTags }) => [
          { attribute: 'x', op: 'add', magnitude: sourceTags.has('Fire') ? captured.power! : 0 },
          { attribute: 'y', op: 'add', magnitude: targetTags.has('Oiled') ? 2 : 0 },
        ],
      },
    ],
  });
  asc.applyEffect(blast, { source });
  expect(asc.getAttributes()).toEqual({ x: 10, y: 2, power: 10 });
});

test("a running effect's level, values and remaining time can be changed", () => {
  const { world, asc } = arena({ x: 0 });
  const removed = timesOf(asc, 'effect.removed');
  const { handle } = asc.applyEffect(effect({ duration: 10, modifiers: [add({ curve }), add({ setByCaller: 'n' })] }), {
    setByCaller: { n: 1 },
  });
  world.tick(4);
  asc.updateEffect(handle!, { level: 5, setByCaller: { n: 2 }, remaining: 20 });
  expect(asc.getAttribute('x')).toBe(52);
  world.tick(50);
  expect([removed, asc.updateEffect(handle!, { level: 1 })]).toEqual([[24], false]);
});

test('a spec reads the last values of the 1,000 sources destroyed last, and for an older one those it was made with', () => {
  const { world, asc } = arena();
  const attributes = [defineAttributes({ might: 1 })];
  const gift = instant(add({ attribute: 'might', from: 'source', snapshot: false }));
  const specs = Array.from({ length: 1001 }, () => {
    const source = world.createAsc({ attributes });
    const spec = source.makeEffectSpec(gift);
    source.setBaseAttribute('might', 20);
    source.destroy();
    return spec;
  });
  expect(specs.slice(0, 2).map((spec) => (asc.applyEffect(spec), asc.getAttribute('x')))).toEqual([101, 121]);
});
