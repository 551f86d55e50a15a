import { describe, expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineEffect,
  describeAbility,
  describeEffect,
  type AbilityConfig,
} from 'xstate-abilities';
import { play, stats, ways } from './three-ways.js';

const instant = (id: string, more?: Partial<AbilityConfig>) =>
  defineAbility({ id, activate: (ability) => void ability.commit(), ...more });
const global = defineEffect({ id: 'global', duration: 1500, grantedTags: ['Cooldown.Global'] });
const fire = instant('fire', { cooldown: [global, 6000] });
const frost = instant('frost', { cooldown: global });
const dash = instant('dash', { charges: { max: 2, recharge: 12_000 } });
/** 1,000 ms, less the haste. */
const hasted = { attribute: 'haste', from: 'source', coefficient: -1, postAdd: 1000 } as const;

describe.each(ways)('played %s', (way) => {
  test('a list starts each of its cooldowns, and getCooldown gives the one that ends last', () => {
    const { player, runTo } = play(way, [fire, frost]);
    const left = () => [fire, frost].map((each) => player().getCooldown(each).remaining);
    player().pressInput('fire');
    expect(left()).toEqual([6000, 1500]);
    runTo(5000);
    player().pressInput('frost');
    expect(left()).toEqual([1500, 1500]);
    runTo(6000);
    expect(player().tryActivateAbility(fire)).toMatchObject({ reason: 'cooldown' });
  });

  test('of two charges spent at 0, a kill at 9 s that takes 5 s off brings one back at once and the next at 19 s', () => {
    const { player, asc, runTo, settle, lag } = play(way, [dash]);
    player().pressInput('dash');
    player().pressInput('dash');
    runTo(9000 + lag);
    asc().adjustRecharge(dash, -5000);
    expect(asc().getCharges(dash)).toEqual({ count: 1, max: 2, remaining: 10_000 });
    settle();
    expect(player().getCharges(dash).count).toBe(1);
    runTo(18_990);
    expect(player().getCharges(dash).count).toBe(1);
    runTo(19_000);
    expect(player().getCharges(dash).count).toBe(2);
  });

  test('a recharge is read each time that it starts', () => {
    const blink = instant('blink', { charges: { max: 2, recharge: { ...hasted, snapshot: true } } });
    const { player, asc, runTo, lag } = play(way, [blink]);
    player().pressInput('blink');
    player().pressInput('blink');
    runTo(500);
    asc().setBaseAttribute('haste', 600);
    expect([990, 1000, 1390, 1400].map((at) => (runTo(at + lag), asc().getCharges(blink).count))).toEqual([0, 1, 1, 2]);
  });
});

describe('a list of cooldowns', () => {
  test('is described by its longest, and each of its effects as a cooldown', () => {
    const { asc } = play('alone', [fire]);
    asc().pressInput('fire');
    expect(describeAbility(asc(), fire).cooldown).toBe(6000);
    expect(asc().getCooldownTags(fire)).toEqual(['Cooldown.Global', 'Cooldown.Ability.fire']);
    expect(
      asc()
        .getEffects()
        .map(({ handle, effect }) => [effect.id, describeEffect(asc(), handle)!.kind]),
    ).toEqual([
      ['global', 'cooldown'],
      ['fire.cooldown', 'cooldown'],
    ]);
  });

  test('starts none if one cannot be worked out', () => {
    const broken = instant('broken', {
      cooldown: [500, { duration: { setByCaller: 'ms' }, tags: ['Cooldown.Other'] }],
    });
    const { asc } = play('alone', [broken]);
    expect(() => asc().pressInput('broken')).toThrow('ms');
    expect(asc().getEffects()).toEqual([]);
  });

  test.each([
    [[500, -1], 'cooldown[1] must be a finite number, 0 or more'],
    [[[500]], 'cooldown[0] must be a finite number'],
    [[global, global], 'its cooldown "global" is listed twice'],
    [[500, defineEffect({ id: 'bare', duration: 5 })], 'its cooldown "bare" grants no tag'],
  ])('is refused with a wrong entry (%#)', (cooldown, message) => {
    expect(() => instant('wrong', { cooldown } as never)).toThrow(message);
  });
});

describe('adjustRecharge', () => {
  test.each([
    [3000, { count: 0, remaining: 15_000 }],
    [-12_000, { count: 1, remaining: 12_000 }],
    [-24_000, { count: 2, remaining: 0 }],
    [-1e300, { count: 2, remaining: 0 }],
  ])('by %d ms, with both spent, leaves %j', (delta, charges) => {
    const { asc } = play('alone', [dash]);
    asc().pressInput('dash');
    asc().pressInput('dash');
    asc().adjustRecharge(dash, delta);
    expect(asc().getCharges(dash)).toMatchObject(charges);
  });

  test('gives none of the surplus to a charge that a listener spends as one comes back', () => {
    const { asc } = play('alone', [dash]);
    asc().pressInput('dash');
    asc().pressInput('dash');
    let casts = 0;
    asc().on('effect.stackChanged', () => void (casts++ === 0 && asc().tryActivateAbility(dash)));
    asc().adjustRecharge(dash, -100_000);
    expect(asc().getCharges(dash)).toEqual({ count: 1, max: 2, remaining: 12_000 });
  });

  test("does nothing with no charge spent, with only another ability's, or for an ability that is not granted", () => {
    const blink = instant('blink', { charges: { max: 2, recharge: 1000 } });
    const { asc } = play('alone', [dash, blink]);
    asc().adjustRecharge(dash, 500);
    asc().pressInput('blink');
    for (const ability of [dash, frost]) asc().adjustRecharge(ability, 500);
    expect([dash, blink].map((each) => asc().getCharges(each))).toEqual([
      { count: 2, max: 2, remaining: 0 },
      { count: 1, max: 2, remaining: 1000 },
    ]);
  });

  test('leaves each ability with its own recharge for the next charge', () => {
    const blink = instant('blink', { charges: { max: 2, recharge: ({ level }) => 1000 / level } });
    const { asc } = play('alone', [dash, blink]);
    asc().updateAbility(blink, { level: 4 });
    asc().pressInput('blink');
    asc().pressInput('blink');
    asc().adjustRecharge(blink, -250);
    expect(asc().getCharges(blink)).toEqual({ count: 1, max: 2, remaining: 250 });
  });

  test('refuses a time that is not finite, and each of the two adjustments warns of the other', () => {
    const warnings: string[] = [];
    const hero = createWorld({ onWarning: (message) => warnings.push(message) }).createAsc();
    for (const each of [dash, frost]) hero.giveAbility(each);
    expect(() => hero.adjustRecharge(dash, NaN)).toThrow('adjustRecharge: deltaMs must be a finite number');
    for (let times = 0; times < 2; times++) {
      hero.adjustCooldown(dash, -1);
      hero.adjustRecharge(frost, -1);
    }
    expect(warnings).toEqual([
      'Ability "dash" has charges and no cooldown, so adjustCooldown does nothing. Use adjustRecharge.',
      'Ability "frost" has no charges, so adjustRecharge does nothing. Use adjustCooldown.',
    ]);
  });
});

describe('adjustCooldown', () => {
  test('does nothing on a client', () => {
    const { player, run } = play('with a client at 100 ms', [frost]);
    player().pressInput('frost');
    run(500);
    player().adjustCooldown(frost, -800);
    expect(player().getCooldown(frost).remaining).toBe(1000);
  });

  test('leaves an endless effect that holds the cooldown tag', () => {
    const { asc } = play('alone', [frost]);
    asc().applyEffect(defineEffect({ id: 'lockout', duration: 'infinite', grantedTags: ['Cooldown.Global'] }));
    asc().adjustCooldown(frost, -800);
    expect(asc().getCooldown(frost).remaining).toBe(Infinity);
  });
});

describe('a time that recurs', () => {
  test('follows the level of its ability', () => {
    const ranked = instant('ranked', { charges: { max: 2, recharge: ({ level }) => 1000 / level } });
    const { asc, run } = play('alone', [ranked]);
    asc().pressInput('ranked');
    asc().pressInput('ranked');
    asc().updateAbility(ranked, { level: 4 });
    run(1000);
    expect(asc().getCharges(ranked)).toMatchObject({ count: 1, remaining: 250 });
  });

  test('is read again for each period', () => {
    const modifiers = [{ attribute: 'health', op: 'add', magnitude: -1 }] as const;
    const { asc, run } = play('alone', []);
    const ticks: number[] = [];
    asc().applyEffect(defineEffect({ id: 'bleed', duration: 2500, period: hasted, modifiers }));
    asc().setBaseAttribute('haste', 500);
    asc().on('attribute.changed', () => ticks.push(asc().world.now));
    run(3000);
    expect(ticks).toEqual([1000, 1500, 2000, 2500]);
  });

  test('stays as it was, and is reported, if it can no longer be read', () => {
    const errors: unknown[] = [];
    const hero = createWorld({ onError: (error) => errors.push(error) }).createAsc({ attributes: [stats] });
    let ms = 100;
    hero.applyEffect(
      defineEffect({ id: 'loop', duration: () => ms, stacking: { by: 'target', expiration: 'refresh' } }),
    );
    ms = NaN;
    hero.world.tick(100);
    expect([hero.getEffects()[0]!.remaining, errors.length]).toEqual([100, 1]);
    ms = 0;
    hero.world.tick(100);
    expect(hero.getEffects()).toEqual([]);
  });
});
