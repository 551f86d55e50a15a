import { expect, test } from 'vitest';
import type { Asc, EffectConfig } from 'xstate-abilities';
import { defineAbility } from 'xstate-abilities';
import { add, arena, cueLog, effect, instant, lasting, mod, timesOf } from './arena.js';

const stacked = (stacking: Partial<EffectConfig['stacking']>, config: Partial<EffectConfig> = {}) =>
  lasting({ stacking: { by: 'target', ...stacking }, ...config });
const stacksOn = (asc: Asc) => asc.getEffects().map(({ stacks }) => stacks);

test.each([
  [undefined, [1, 1, 1]],
  ['target', [3]],
  ['source', [2, 1]],
] as const)('stacking by %s gives the stacks %j', (by, stacks) => {
  const { asc, source } = arena();
  const buff = lasting({ stacking: by && { by } });
  for (const from of [source, asc, source]) asc.applyEffect(buff, { source: from });
  expect(stacksOn(asc)).toEqual(stacks);
});

test('a stack keeps its handle, takes the newest particulars, and grants once', () => {
  const { world, asc, source } = arena();
  const cues = cueLog(world);
  const buff = stacked(
    {},
    {
      modifiers: [add({ setByCaller: 'n' })],
      grantedTags: ['A'],
      cues: ['GameplayCue.A'],
      grantedAbilities: [{ ability: defineAbility({ id: 'gift' }) }],
    },
  );
  const { handle } = asc.applyEffect(buff, { setByCaller: { n: 1 } });
  expect(asc.applyEffect(buff, { source, level: 4, setByCaller: { n: 10 } })).toEqual({ ok: true, handle });
  expect(asc.getEffect(handle!)).toMatchObject({ level: 4, source, stacks: 2 });
  expect([asc.getAttribute('x'), asc.getTagCount('A'), asc.getAbilities().length, cues]).toEqual([
    120,
    1,
    1,
    ['active', 'whileActive'],
  ]);
});

test.each([
  ['add', 5, 115],
  ['addFinal', 5, 115],
  ['multiplyAdditive', 1.5, 250],
  ['divideAdditive', 2, 25],
  ['multiplyCompound', 2, 800],
  ['override', 7, 7],
] as const)('three stacks of %s %d make 100 into %d, held or in a tick', (op, magnitude, value) => {
  const modifiers = [{ attribute: 'x', op, magnitude }];
  for (const config of [{ modifiers }, { modifiers, period: 1 }, { executions: [() => modifiers], period: 1 }]) {
    const { world, asc } = arena();
    const buff = stacked({}, config);
    for (let i = 0; i < 3; i++) asc.applyEffect(buff);
    world.tick(1);
    expect(asc.getAttribute('x')).toBe(value);
  }
});

test.each([
  [{ limit: 3 }, 25],
  [{ limit: 1 }, 15],
  [{ scale: false }, 15],
])('five applications of +5 on 10 with %j give %d', (stacking, value) => {
  const { asc } = arena({ x: 10 });
  const buff = stacked(stacking, { modifiers: [mod('add', 5)] });
  for (let i = 0; i < 5; i++) asc.applyEffect(buff);
  expect(asc.getAttribute('x')).toBe(value);
});

test.each([
  [{}, 14],
  [{ duration: 'never' }, 10],
  [{ duration: 'extend' }, 20],
  [{ limit: 1 }, 14],
  [{ limit: 1, overflow: { deny: true } }, 10],
  [{ limit: 1, overflow: { deny: true, clear: true } }, 4],
] as const)('duration 10 applied at 0 and 4 with %j ends at %d', (stacking, end) => {
  const { world, asc } = arena();
  const removed = timesOf(asc, 'effect.removed');
  const buff = stacked(stacking, { duration: 10 });
  asc.applyEffect(buff);
  world.tick(4);
  asc.applyEffect(buff);
  world.tick(50);
  expect(removed).toEqual([end]);
});

test.each([
  [undefined, [2, 5]],
  ['never', [2, 4]],
] as const)('period 2 applied at 0 and 3 with the policy %s ticks at %j', (period, times) => {
  const { world, asc } = arena();
  const ticks = timesOf(asc, 'attribute.changed');
  const dot = stacked({ period }, { period: 2, modifiers: [add(1)] });
  asc.applyEffect(dot);
  world.tick(3);
  asc.applyEffect(dot);
  world.tick(2);
  expect(ticks).toEqual(times);
});

test.each([
  [undefined, [0, 0, 0]],
  ['removeOne', [2, 1, 0]],
  ['refresh', [3, 3, 3]],
] as const)('three stacks of duration 5 with the expiration %s leave %j at 5, 10 and 15', (expiration, left) => {
  const { world, asc } = arena();
  const buff = stacked({ expiration }, { duration: 5 });
  for (let i = 0; i < 3; i++) asc.applyEffect(buff);
  expect(left.map(() => (world.tick(5), stacksOn(asc)[0] ?? 0))).toEqual(left);
});

test.each([false, true])('an overflow applies its effects when deny is %s', (deny) => {
  const { asc } = arena();
  const chill = stacked({ limit: 2, overflow: { effects: [instant(add(-10))], deny } });
  const reasons = [1, 2, 3].map(() => asc.applyEffect(chill).reason);
  expect([reasons, asc.getAttribute('x'), stacksOn(asc)]).toEqual([
    [undefined, undefined, deny ? 'stackLimit' : undefined],
    90,
    [2],
  ]);
});

test('stacks can be removed a few at a time', () => {
  const { asc } = arena();
  const buff = stacked({}, { modifiers: [add(5)] });
  const [handle] = [1, 2, 3].map(() => asc.applyEffect(buff).handle!);
  const changes: number[][] = [];
  asc.on('effect.stackChanged', ({ from, to }) => changes.push([from, to, asc.getAttribute('x')]));
  asc.removeEffect(handle!, { stacks: 2 });
  asc.removeEffect(handle!, { stacks: 2 });
  expect([changes, asc.getAttribute('x')]).toEqual([[[3, 1, 105]], 100]);
});

test('no stack or event is lost when applications nest', () => {
  const { asc } = arena();
  const buff = stacked({}, { grantedTags: ['A'] });
  let events = 0;
  asc.on('tag.changed', () => asc.applyEffect(buff));
  asc.on('effect.applied', () => events++ === 0 && asc.applyEffect(buff));
  asc.applyEffect(buff);
  expect([stacksOn(asc), events]).toEqual([[3], 3]);
});

test("a query finds a stack by the tags that it holds, not by a later spec's", () => {
  const { asc } = arena();
  const buff = stacked({});
  asc.applyEffect(buff, { grantedTags: ['First'] });
  asc.applyEffect(buff, { grantedTags: ['Second'] });
  asc.applyEffect(effect({ removeEffects: [{ grantedTags: ['First'] }] }));
  expect(asc.getTags().names).toEqual([]);
});
