import { expect, test, vi } from 'vitest';
import { defineAbility, defineEffect, type EffectResult } from 'xstate-abilities';
import { add, cast, damage, duel, health, magic, of, physical, stun, veil, vitalsWith } from './rules.js';

const reasons = (results: EffectResult[]) => results.map(({ reason }) => reason);
const lasting = (config: object) => defineEffect({ id: 'lasting', duration: 'infinite', ...config });

test('a list gives a result for each part, on an ASC, an ability and an actor', () => {
  const { hero, orc } = duel();
  expect(orc.applyEffect([magic, stun], of(10))).toEqual([
    { ok: true, handle: 0 },
    { ok: true, handle: orc.getEffects()[0]!.handle },
  ]);
  let results: EffectResult[][] = [];
  cast(hero, (ability) => {
    results = ability.applyEffectToTarget(
      [magic, ability.makeEffectSpec(physical)],
      [{ kind: 'actors', ids: ['hero', 'orc'] }],
      of(10),
    );
    results.push(ability.applyEffectToOwner([magic, stun], { ...of(1), untilEnd: true }));
  });
  expect(results.map((each) => each.map(({ changes }) => changes?.health))).toEqual([
    [-10, -10],
    [-10, -10],
    [-1, undefined],
  ]);
  orc.actor.send({ type: 'applyEffect', effect: ['magic', physical], options: of(10) });
  expect([health(orc), hero.getEffects(), orc.applyEffect([])]).toEqual([950, [], []]);
});

test('a fault in any part throws before the first is applied', () => {
  const { orc } = duel();
  orc.applyEffect(veil);
  const burnMana = defineEffect({ id: 'burnMana', modifiers: [add('mana', -1)] });
  expect(() => orc.applyEffect([stun, magic])).toThrow('no value was set for "amount"');
  expect(() => orc.applyEffect([magic, burnMana], of(1))).toThrow('has no attribute "mana"');
  expect(() => orc.applyEffect([stun, [stun] as never])).toThrow('effect 1 of the list');
  const circle = lasting({ modifiers: [add('maxHealth', { attribute: 'maxHealth' })] });
  expect(() => orc.applyEffect([physical, circle], of(1))).toThrow('circular dependency');
  expect(() => orc.applyEffect(Array(65).fill(stun))).toThrow('at most 64 effects');
  expect(() => orc.applyEffect([stun, magic], { ...of(1), stacks: 2 })).toThrow('it has no "stacking"');
  expect([health(orc), orc.getEffects().length]).toEqual([1000, 1]);
});

test('parts are worked out from the target as it was, once each, but a held modifier still follows what it reads', () => {
  const { world, orc } = duel(vitalsWith({}, { rage: 0 }));
  const canApply = vi.fn(() => true);
  const tenth = defineEffect({
    id: 'tenth',
    chance: 1,
    canApply,
    modifiers: [add('health', { attribute: 'health', coefficient: -0.1 })],
  });
  orc.applyEffect([tenth, tenth, lasting({ modifiers: [add('rage', { attribute: 'health' })] })]);
  const twin = duel().world;
  const [, , third] = [twin.random(), twin.random(), twin.random()];
  expect([health(orc), orc.getAttribute('rage'), canApply.mock.calls.length, world.random()]).toEqual([
    800,
    800,
    2,
    third,
  ]);
});

test('stacks and granted tags go to the parts that can take them', () => {
  const { orc } = duel();
  orc.applyEffect([physical, veil], { ...of(1), stacks: 2, grantedTags: ['Marked'] });
  expect([health(orc), orc.getEffects()[0]!.stacks, orc.hasTag('Marked')]).toEqual([999, 2, true]);
});

test('an ordinary immunity refuses only its own part', () => {
  const { orc } = duel();
  orc.applyEffect(lasting({ immunities: [{ tags: ['Control'] }] }));
  const blocked = vi.fn();
  orc.on('effect.blocked', blocked);
  expect([reasons(orc.applyEffect([magic, stun], of(10))), health(orc), blocked.mock.calls.length]).toEqual([
    [undefined, 'immune'],
    990,
    1,
  ]);
});

test('a part does not land on a target that an earlier part has killed or destroyed', () => {
  const { hero, orc } = duel(
    vitalsWith({ afterExecute: ({ asc }) => (asc.id === 'orc' ? asc.addTag('State.Dead') : asc.destroy()) }),
  );
  const curse = lasting({ applicationRequirements: { ignore: ['State.Dead'] } });
  expect([orc, hero].map((asc) => asc.applyEffect([magic, curse], of(1000))[1]!.reason)).toEqual([
    'requirements',
    'destroyed',
  ]);
});

test('a consumed immunity stops the whole spell for one stack, and a single effect for another', () => {
  const { orc } = duel();
  const { handle } = orc.applyEffect(veil, { stacks: 2 });
  const blocked: unknown[] = [];
  orc.on('effect.blocked', ({ effect, by }) => blocked.push([effect.id, by]));
  expect(reasons(orc.applyEffect([stun, magic, magic], of(10)))).toEqual(['immune', 'immune', 'immune']);
  expect(blocked).toEqual(['stun', 'magic', 'magic'].map((id) => [id, handle]));
  expect([physical, magic, magic].map((effect) => orc.applyEffect(effect, of(10)).reason)).toEqual([
    undefined,
    'immune',
    undefined,
  ]);
});

test('it is checked last, so a part that would not have landed spends nothing', () => {
  const { orc } = duel();
  const { handle } = orc.applyEffect(veil);
  orc.applyEffect(lasting({ immunities: [{ effect: magic }] }));
  const refusals = {
    immune: magic,
    requirements: { applicationRequirements: { require: ['A'] } },
    chance: { chance: 0 },
    custom: { canApply: () => false },
    duration: { duration: () => 0 },
  };
  for (const [reason, config] of Object.entries(refusals)) {
    const part = config === magic ? magic : defineEffect({ ...config, id: reason, tags: ['Spell'] });
    expect([orc.applyEffect(part, of(1)).reason, ...reasons(orc.applyEffect([part, physical], of(1)))]).toEqual([
      reason,
      reason,
      undefined,
    ]);
  }
  expect(orc.getEffect(handle!)!.stacks).toBe(1);
});

test('ticks, what they set off, and costs never spend it', () => {
  const { world, orc } = duel();
  orc.applyEffect(
    damage('burn', ['Spell'], { duration: 2000, period: 1000, conditionalEffects: [{ effect: magic }] }),
    of(10),
  );
  orc.applyEffect(lasting({ immunities: [{ consume: true }] }));
  world.tick(2000);
  orc.giveAbilityAndActivateOnce(
    defineAbility({ id: 'pact', cost: { health: 5 }, activate: (ability) => void ability.commit() }),
  );
  expect([health(orc), orc.getEffects().length]).toEqual([955, 1]);
});

test('two who send back what they block spend one shield each, and the spell then lands', () => {
  const { hero, orc } = duel();
  for (const [asc, other] of [
    [hero, orc],
    [orc, hero],
  ] as const) {
    asc.applyEffect(veil);
    asc.on('effect.blocked', () => other.applyEffect([magic], of(10)));
  }
  orc.applyEffect([magic], of(10));
  expect([health(hero), health(orc)]).toEqual([1000, 990]);
});
