import { expect, test } from 'vitest';
import { defineAbility, defineEffect, type EffectContext, type EffectSpec } from 'xstate-abilities';
import { add, cast, damage, duel, health, of, physical, vitalsWith } from './rules.js';

const critical = damage('critical', [], {
  modifiers: [],
  cues: ['GameplayCue.Hit'],
  executions: [
    ({ addData, setByCaller }) => (
      addData({ critical: true }),
      [{ attribute: 'health', op: 'add', magnitude: -setByCaller('amount') }]
    ),
  ],
});

test("hooks, events and cues see an application's data, ability, source object and set-by-caller values", () => {
  const seen: Record<string, unknown> = {};
  const note = (name: string) => (given: Partial<Record<keyof EffectContext, any>>) =>
    void (seen[name] = [given.data, given.ability.id ?? given.ability, given.sourceObject, given.setByCaller]);
  const hooks = ['beforeExecute', 'beforeBaseChange', 'beforeChange', 'afterChange', 'afterExecute'];
  const { world, hero, orc } = duel(vitalsWith(Object.fromEntries(hooks.map((name) => [name, note(name)]))));
  orc.on('attribute.changed', note('changed'));
  orc.on('effect.applied', note('applied'));
  hero.on('effect.appliedBySelf', note('bySelf'));
  world.onCue('GameplayCue', note('cue'));
  const sword = { id: 'sword' };
  cast(hero, (ability) => void ability.applyEffectToTarget(critical, orc, { ...of(5), data: { part: 'head' } }), sword);
  const context = [{ part: 'head', critical: true }, 'cast', sword, { amount: 5 }];
  expect(seen).toEqual(
    Object.fromEntries([...hooks, 'changed', 'applied', 'bySelf', 'cue'].map((name) => [name, context])),
  );
});

test('what an execution adds reaches the result and follow-ons, but no other target and no later tick', () => {
  const { world, hero, orc } = duel();
  const seen: unknown[] = [];
  const echo = defineEffect({ id: 'echo', executions: [({ data }) => void seen.push(data)] });
  const counts = {
    executions: [({ data, addData }) => addData({ n: Number(data?.n ?? 0) + 1 })],
    conditionalEffects: [{ effect: echo }],
  } satisfies Partial<Parameters<typeof defineEffect>[0]>;
  cast(hero, (ability) => {
    const results = ability.applyEffectToTarget(defineEffect({ id: 'once', ...counts }), [
      { kind: 'actors', ids: ['hero', 'orc'] },
    ]);
    seen.push(...results.map(({ data }) => data));
  });
  orc.applyEffect(defineEffect({ id: 'ticks', duration: 2000, period: 1000, ...counts }));
  world.tick(2000);
  expect(seen).toEqual(Array(6).fill({ n: 1 }));
});

test('a spec keeps its data and ability through JSON, and has the source object while the ability is granted', () => {
  const { hero, orc } = duel();
  let spec!: EffectSpec;
  const bow = { id: 'bow' };
  const shot = cast(
    hero,
    (ability) => void (spec = ability.makeEffectSpec(physical, { ...of(1), data: { a: 1 } })),
    bow,
  );
  const seen: unknown[] = [];
  orc.on('effect.applied', ({ data, ability, sourceObject }) => seen.push([data, ability, sourceObject]));
  orc.applyEffect(JSON.parse(JSON.stringify(spec)) as EffectSpec, { data: { b: 2 } });
  hero.clearAbility(shot);
  orc.applyEffect(spec);
  expect(seen).toEqual([
    [{ a: 1, b: 2 }, shot, bow],
    [{ a: 1 }, shot, undefined],
  ]);
});

test("a cost's hook sees the ability that is paid for", () => {
  const seen: unknown[] = [];
  const { hero } = duel(vitalsWith({ afterExecute: ({ ability }) => void seen.push(ability?.id) }));
  hero.giveAbilityAndActivateOnce(
    defineAbility({ id: 'pact', cost: { health: 5 }, activate: (ability) => void ability.commit() }),
  );
  expect(seen).toEqual(['pact']);
});

test('data is copied and frozen, and anything but a JSON object is refused', () => {
  const { orc } = duel();
  const data = { list: [1] };
  const result = orc.applyEffect(physical, { ...of(1), data });
  data.list.push(2);
  expect([result.data, Object.isFrozen(result.data!.list)]).toEqual([{ list: [1] }, true]);
  const apply = (bad: unknown) => () => orc.applyEffect(physical, { ...of(1), data: bad as never });
  expect(apply(3)).toThrow('data must be an object, not 3');
  expect(apply({ at: new Date() })).toThrow('data.at is a Date, which JSON cannot hold');
  expect(health(orc)).toBe(999);
});

test('a set-by-caller value with a default is optional', () => {
  const { orc } = duel();
  const hit = defineEffect({
    id: 'hit',
    modifiers: [
      add('health', { setByCaller: 'amount', coefficient: -2, default: 5 }),
      add('health', ({ setByCaller }) => -setByCaller('bonus', 1)),
    ],
  });
  expect([orc.applyEffect(hit), orc.applyEffect(hit, of(0))].map(({ changes }) => changes)).toEqual([
    { health: -11 },
    { health: -1 },
  ]);
});

test('a result and afterExecute have the real change, after beforeExecute and the clamp', () => {
  const seen: number[][] = [];
  const { orc } = duel(
    vitalsWith({
      base: 50,
      beforeExecute: ({ magnitude }) => magnitude !== -1 && magnitude * 2,
      afterExecute: ({ magnitude, change }) => void seen.push([magnitude, change]),
    }),
  );
  const fixed = (amount: number) => orc.applyEffect(defineEffect({ id: 'fixed', modifiers: [add('health', -amount)] }));
  expect([fixed(1), fixed(10), fixed(100), fixed(100)].map(({ changes }) => changes!.health)).toEqual([0, -20, -30, 0]);
  expect(seen).toEqual([
    [-20, -20],
    [-200, -30],
    [-200, 0],
  ]);
});

test('the change is exact for a fraction, and covers other operations and a tick at application', () => {
  const { orc } = duel();
  const halve = defineEffect({
    id: 'halve',
    modifiers: [{ attribute: 'health', op: 'multiplyCompound', magnitude: 0.5 }],
  });
  const burn = damage('burn', [], { duration: 1000, period: 500, executeOnApplication: true });
  const results = [orc.applyEffect(halve), orc.applyEffect(physical, of(0.1)), orc.applyEffect(burn, of(7))];
  expect(results.map(({ changes }) => changes!.health)).toEqual([-500, -0.1, -7]);
});

test('an application may give several stacks, up to the limit, and untilEnd takes back as many', () => {
  const { hero, orc } = duel();
  const grow = defineEffect({
    id: 'grow',
    duration: 1000,
    stacking: { by: 'target', limit: 5 },
    modifiers: [add('maxHealth', 10)],
  });
  const after = (stacks: number) => (orc.applyEffect(grow, { stacks }), orc.getAttribute('maxHealth'));
  expect([after(3), after(1), after(9)]).toEqual([1030, 1040, 1050]);
  hero.applyEffect(grow);
  cast(hero, (ability) => void ability.applyEffectToOwner(grow, { stacks: 3, untilEnd: true }));
  expect(hero.getEffects()[0]!.stacks).toBe(1);
  for (const stacks of [0, 1.5, 10_001])
    expect(() => after(stacks)).toThrow('stacks must be a whole number from 1 to 10000');
  expect(() => orc.applyEffect(physical, { ...of(1), stacks: 2 })).toThrow('it has no "stacking"');
});
