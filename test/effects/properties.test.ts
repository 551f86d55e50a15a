import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defineEffect, type Asc, type EffectConfig } from 'xstate-abilities';
import { add, arena } from './arena.js';

const runs = { seed: 3, numRuns: 300 };
const tagNames = ['A', 'A.1', 'A.2', 'B'];
const one = fc.constantFrom;
const maybe = <T>(arbitrary: fc.Arbitrary<T>) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const modifier = fc.record({
  attribute: one('x', 'y'),
  op: one('add', 'multiplyAdditive', 'divideAdditive', 'multiplyCompound', 'addFinal', 'override'),
  magnitude: fc.integer({ min: -20, max: 20 }).map((n) => n / 10),
  channel: fc.nat(2),
});
const heldConfig = fc.record({
  duration: fc.oneof(one('infinite' as const), fc.integer({ min: 1, max: 30 })),
  modifiers: fc.array(modifier, { maxLength: 3 }),
  grantedTags: fc.subarray(tagNames.slice(0, 3)),
  ongoingRequirements: maybe(fc.constant({ ignore: ['B'] })),
  stacking: maybe(
    fc.record({
      by: one('target', 'source'),
      limit: fc.integer({ min: 1, max: 3 }),
      duration: one('refresh', 'never', 'extend'),
      period: one('reset', 'never'),
      expiration: one('clear', 'removeOne', 'refresh'),
    }),
  ),
});
const anyConfig = fc.oneof(
  heldConfig,
  fc.record({ modifiers: fc.array(modifier, { maxLength: 3 }) }),
  fc
    .tuple(
      heldConfig,
      fc.record({
        period: one(2, 5, 10 / 3),
        executeOnApplication: fc.boolean(),
        periodInhibition: one('neverReset', 'reset', 'executeAndReset'),
      }),
    )
    .map(([held, periodic]) => ({ ...held, ...periodic })),
);
const configs = fc.array(anyConfig, { minLength: 1, maxLength: 5 });
const move = fc.record({ kind: one('apply', 'apply', 'apply', 'remove', 'tag', 'untag', 'tick'), n: fc.nat(11) });
const moves = fc.array(move, { maxLength: 30, size: 'max' });

type Config = Omit<EffectConfig, 'id'>;
type Move = { kind: string; n: number };
const pick = <T>(items: readonly T[], n: number) => items[n % items.length]!;

function game(given: Config[], attributes: Parameters<typeof arena>[0] = { x: 100, y: 0.1 }) {
  const { world, asc, source } = arena(attributes);
  const effects = given.map((config, index) => defineEffect({ ...config, id: `${index}`, cues: ['GameplayCue.A'] }));
  const play = ({ kind, n }: Move) => {
    if (kind === 'apply') asc.applyEffect(pick(effects, n), { source: n % 3 ? source : asc });
    if (kind === 'remove') asc.removeEffect(pick(asc.getEffects(), n)?.handle ?? 0, { stacks: 1 });
    if (kind === 'tag') asc.addTag('B');
    if (kind === 'untag') asc.removeTag('B');
    if (kind === 'tick') world.tick(n);
    if (kind === 'destroy') (n % 2 ? asc : source).destroy();
  };
  return { world, asc, effects, play };
}

/** The formula, from the definitions and the list of effects alone. */
function fromScratch(asc: Asc, given: Config[], name: string) {
  const terms = asc.getEffects().flatMap(({ effect, stacks }) => {
    const { period, ongoingRequirements, modifiers = [] } = given[+effect.id]!;
    if (period || (ongoingRequirements && asc.hasTag('B'))) return [];
    return modifiers
      .filter(({ attribute }) => attribute === name)
      .map((each) => ({ ...each, m: each.magnitude as number, stacks }));
  });
  return [0, 1, 2].reduce((value, channel) => {
    const of = (op: string) => terms.filter((term) => term.op === op && term.channel === channel);
    const sum = (op: string, bias = 0) => of(op).reduce((total, { m, stacks }) => total + (m - bias) * stacks, bias);
    const compound = of('multiplyCompound').reduce((total, { m, stacks }) => total * m ** stacks, 1);
    const divisor = Math.abs(sum('divideAdditive', 1)) < 1e-8 ? 1 : sum('divideAdditive', 1);
    return (
      of('override')[0]?.m ??
      (((value + sum('add')) * sum('multiplyAdditive', 1)) / divisor) * compound + sum('addFinal')
    );
  }, asc.getBaseAttribute(name));
}

function expectConsistent(asc: Asc, given: Config[]) {
  for (const name of ['x', 'y']) {
    const scale = Math.max(1, Math.abs(asc.getBaseAttribute(name)), Math.abs(asc.getAttribute(name)));
    expect(Math.abs(asc.getAttribute(name) - fromScratch(asc, given, name)) / scale).toBeLessThan(1e-9);
  }
  expect(asc.getTagCount('A')).toBe(
    asc.getEffects().flatMap((each) => (each.inhibited ? [] : each.grantedTags)).length,
  );
}

test('current always equals the formula worked from scratch', () => {
  fc.assert(
    fc.property(configs, moves, (given, script) => {
      const { asc, play } = game(given);
      for (const step of script) {
        play(step);
        expectConsistent(asc, given);
      }
    }),
    runs,
  );
});

test('removing lasting effects in any order restores values and tag counts exactly', () => {
  const picks = fc.array(fc.nat(50), { minLength: 1, maxLength: 10 });
  fc.assert(
    fc.property(fc.array(heldConfig, { minLength: 1, maxLength: 5 }), picks, picks, (given, applied, order) => {
      const { asc, play } = game(given);
      asc.applyEffect(
        defineEffect({ id: 'kept', duration: 'infinite', modifiers: [add(0.2, 'y')], grantedTags: ['A.1'] }),
      );
      const state = () => [asc.getAttributes(), tagNames.map((tag) => asc.getTagCount(tag))];
      const before = state();
      for (const n of applied) play({ kind: 'apply', n });
      for (let i = 0, rest; (rest = asc.getEffects().slice(1)).length > 0; i++)
        asc.removeEffect(pick(rest, pick(order, i)).handle, { stacks: 1 });
      expect(state()).toEqual(before);
    }),
    runs,
  );
});

test('slicing the same time into different ticks gives the same events and state', () => {
  fc.assert(
    fc.property(configs, moves, fc.integer({ min: 2, max: 17 }), (given, script, slices) => {
      const run = (parts: number) => {
        const { world, asc, play } = game(given);
        const log: unknown[] = [];
        asc.on('attribute.changed', ({ to }) => log.push([world.now, to]));
        world.onCue('GameplayCue', ({ event, effect }) => log.push([world.now, event, effect]));
        for (const { kind, n } of script) {
          if (kind === 'tick') for (let i = 0; i < parts; i++) world.tick(n / parts);
          else play({ kind, n });
        }
        return [
          log,
          world.now,
          asc.getAttributes(),
          asc.getEffects().map(({ handle, stacks, remaining }) => [handle, stacks, remaining]),
        ];
      };
      expect(run(slices)).toEqual(run(1));
    }),
    runs,
  );
});

test('nothing breaks when a listener, a hook or a cue handler applies, removes or destroys in mid-execution', () => {
  const reaction = fc.oneof(
    { weight: 30, arbitrary: move.filter(({ kind }) => kind !== 'tick') },
    { weight: 30, arbitrary: fc.constant({ kind: 'nothing', n: 0 }) },
    { weight: 1, arbitrary: fc.record({ kind: one('destroy'), n: fc.nat(1) }) },
  );
  fc.assert(
    fc.property(configs, moves, fc.array(reaction, { maxLength: 60, size: 'max' }), (given, script, reactions) => {
      let next = 0;
      const react = () => void (next < reactions.length && play(reactions[next++]!));
      const hooks = {
        beforeExecute: react,
        beforeBaseChange: react,
        beforeChange: react,
        afterChange: react,
        afterExecute: react,
      };
      const { world, asc, play } = game(given, { x: { base: 100, ...hooks }, y: 0.1 });
      const heard = { ...asc.getAttributes() };
      const [stored, cues] = [new Set<number>(), { open: 0 }];
      // A failed expectation inside a callback is rethrown from the outermost call.
      asc.on('attribute.changed', ({ attribute, from, to }) => {
        expect(from).toBe(heard[attribute]);
        heard[attribute] = to;
      });
      asc.on('effect.applied', ({ handle }) => handle > 0 && stored.add(handle));
      asc.on('effect.removed', ({ handle }) => expect(stored.delete(handle)).toBe(true));
      world.onCue('GameplayCue', ({ event }) => {
        cues.open += event === 'active' ? 1 : event === 'removed' ? -1 : 0;
        expect(cues.open).toBeGreaterThanOrEqual(0);
        react();
      });
      for (const type of [
        'attribute.changed',
        'tag.changed',
        'effect.applied',
        'effect.removed',
        'effect.stackChanged',
      ] as const)
        asc.on(type, react);
      for (const step of script) {
        play(step);
        if (asc.destroyed) break;
        expectConsistent(asc, given);
        expect(heard).toEqual(asc.getAttributes());
        expect([...stored].sort((a, b) => a - b)).toEqual(asc.getEffects().map(({ handle }) => handle));
        expect(cues.open).toBe(asc.getEffects().filter(({ inhibited }) => !inhibited).length);
      }
      world.destroy();
      expect([cues.open, asc.getTagCount('A'), asc.getEffects(), world.stats().timers]).toEqual([0, 0, [], 0]);
    }),
    { ...runs, numRuns: 600 },
  );
});
