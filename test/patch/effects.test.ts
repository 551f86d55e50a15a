import { describe, expect, test } from 'vitest';
import { defineAbility, defineEffect } from 'xstate-abilities';
import { everyWay, heroOf, kept, refreshing, scene, stats } from './ways.js';

const add = (attribute: string, magnitude: any) => ({ attribute, op: 'add', magnitude }) as const;
const times = (magnitude: number) => ({ attribute: 'speed', op: 'multiplyCompound', magnitude }) as const;
const haste = (more: object = {}) =>
  defineEffect({ id: 'haste', duration: 10_000, modifiers: [add('speed', 50)], ...more });

/** The effect comes from a priest, and has 6 s of 10 left. */
function hasted(effect = haste(), options: object = {}) {
  const { world, hero } = scene();
  const priest = world.createAsc({ id: 'priest', attributes: [stats] });
  const { handle } = hero.applyEffect(effect, { source: priest, ...options });
  world.tick(4000);
  return { world, hero, handle };
}

describe.each(refreshing)('$name', ({ patch }) => {
  test('gives a running effect its new number, with the same handle, stacks, source and time left', () => {
    const { world, handle } = hasted();
    const hero = heroOf(patch(world, [haste({ modifiers: [add('speed', 40)] })]));
    expect(hero.getAttribute('speed')).toBe(340);
    expect(hero.getEffects()).toMatchObject([{ handle, stacks: 1, remaining: 6000, source: { id: 'priest' } }]);
  });

  test.each([
    [[add('speed', 50), add('armour', 5)], 350, 15],
    [[], 300, 10],
  ])('gives it a list of modifiers of another length', (modifiers, speed, armour) => {
    const hero = heroOf(patch(hasted().world, [haste({ modifiers })]));
    expect(hero.getAttributes()).toMatchObject({ speed, armour });
  });

  test.each([
    [4000, 4000],
    [20_000, 6000],
  ])('leaves a duration that becomes %i ms with %i', (duration, left) => {
    const world = patch(hasted().world, [haste({ duration })]);
    expect(heroOf(world).getEffects()[0].remaining).toBe(left);
    world.tick(left - 1);
    expect(heroOf(world).getAttribute('speed')).toBe(350);
    world.tick(1);
    expect(heroOf(world).getAttribute('speed')).toBe(300);
  });

  test('works a magnitude out from the saved level, set-by-caller values and snapshots', () => {
    const scaled = (factor: number) =>
      haste({
        modifiers: [
          add('speed', {
            curve: {
              keys: [
                [1, 0],
                [3, 10 * factor],
              ],
            },
          }),
          add('speed', { setByCaller: 'gift' }),
          add('armour', { attribute: 'power', from: 'target', snapshot: true, coefficient: factor }),
        ],
      });
    const { world, hero } = hasted(scaled(1), { level: 3, setByCaller: { gift: 7 } });
    hero.setBaseAttribute('power', 1000);
    expect(heroOf(patch(world, [scaled(2)])).getAttributes()).toMatchObject({ speed: 327, armour: 50 });
  });

  test('does not compute a computed duration again', () => {
    const lasting = (coefficient: number) => haste({ duration: { attribute: 'speed', from: 'target', coefficient } });
    expect(heroOf(patch(hasted(lasting(20)).world, [lasting(1)])).getEffects()[0].remaining).toBe(2000);
  });

  test('ticks a periodic effect with its new number and period', () => {
    const burn = (period: number, amount: number) => haste({ period, modifiers: [add('speed', amount)] });
    const { world, hero } = hasted(burn(3000, -1));
    const before = hero.getAttribute('speed');
    const after = patch(world, [burn(500, -10)]);
    after.tick(1000);
    expect(heroOf(after).getAttribute('speed')).toBe(before - 20);
  });

  test('takes stacks down to a lower limit', () => {
    const stacking = (limit: number) => haste({ stacking: { by: 'target', limit } });
    const { world, hero } = scene();
    const old = stacking(5);
    for (let i = 0; i < 4; i++) hero.applyEffect(old);
    const after = heroOf(patch(world, [stacking(2)]));
    expect([after.getEffects()[0].stacks, after.getAttribute('speed')]).toEqual([2, 400]);
  });
});

describe('restoreWorld without refresh', () => {
  test('keeps the saved number until the effect ends', () => {
    const next = haste({ modifiers: [add('speed', 40)] });
    const world = kept(hasted().world, [next]);
    expect(heroOf(world).getAttribute('speed')).toBe(350);
    world.tick(6000);
    heroOf(world).applyEffect(next);
    expect(heroOf(world).getAttribute('speed')).toBe(340);
  });

  test('keeps the time left', () => {
    expect(heroOf(kept(hasted().world, [haste({ duration: 4000 })])).getEffects()[0].remaining).toBe(6000);
  });

  test('refuses another number of modifiers', () => {
    expect(() => kept(hasted().world, [haste({ modifiers: [] })])).toThrow(/"haste".*no longer has the modifiers/);
  });
});

describe.each(everyWay)('$name', ({ patch }) => {
  test('makes +50 into x1.2', () => {
    expect(heroOf(patch(hasted().world, [haste({ modifiers: [times(1.2)] })])).getAttribute('speed')).toBe(360);
  });

  test('changes nothing when two modifiers change places, even after a write', () => {
    const modifiers = [times(1.5), add('armour', 40)];
    const hero = heroOf(patch(hasted(haste({ modifiers })).world, [haste({ modifiers: [...modifiers].reverse() })]));
    expect(hero.getAttributes()).toMatchObject({ speed: 450, armour: 50 });
    hero.setBaseAttribute('speed', 100);
    hero.setBaseAttribute('armour', 0);
    expect(hero.getAttributes()).toMatchObject({ speed: 150, armour: 40 });
  });

  test('moves a modifier to another attribute', () => {
    const world = patch(hasted().world, [haste({ modifiers: [add('armour', 5)] })]);
    expect(heroOf(world).getAttributes()).toMatchObject({ speed: 300, armour: 15 });
    world.tick(6000);
    expect(heroOf(world).getAttributes()).toMatchObject({ speed: 300, armour: 10 });
  });

  test('swaps the tags, cues and abilities that an effect grants', () => {
    const gifts = (name: string) =>
      haste({
        grantedTags: [`State.${name}`],
        cues: [`GameplayCue.${name}`],
        grantedAbilities: [{ ability: defineAbility({ id: name, activate() {} }) }],
      });
    const [before, after] = [gifts('Old'), gifts('New')];
    // Without refresh, a granted ability is lost only through `drop`.
    const drop = ({ kind }: any) => patch === kept && kind === 'ability';
    const world = patch(hasted(before).world, [after, before.grantedAbilities![0]!.ability], { drop });
    const look = (hero: any) => ({
      tags: ['State.Old', 'State.New'].filter((tag) => hero.hasTag(tag)),
      cues: (world.save() as any).ascs[0].cues?.map(({ tag }: any) => tag) ?? [],
      abilities: hero.getAbilities().map(({ ability }: any) => ability.id),
    });
    expect(look(heroOf(world))).toEqual({ tags: ['State.New'], cues: ['GameplayCue.New'], abilities: ['New'] });
    world.tick(6000);
    expect(look(heroOf(world))).toEqual({ tags: [], cues: [], abilities: [] });
  });

  test('inhibits an effect that gains a requirement, and frees one that loses it', () => {
    const atNight = haste({ ongoingRequirements: { require: ['Night'] } });
    const gained = heroOf(patch(hasted().world, [atNight]));
    expect([gained.getEffects()[0].inhibited, gained.getAttribute('speed')]).toEqual([true, 300]);
    gained.addTag('Night');
    expect(gained.getAttribute('speed')).toBe(350);
    const lost = heroOf(patch(hasted(atNight).world, [haste()]));
    expect([lost.getEffects()[0].inhibited, lost.getAttribute('speed')]).toEqual([false, 350]);
  });

  test('lets a tag that one effect gains inhibit another', () => {
    const shy = defineEffect({
      id: 'shy',
      duration: 'infinite',
      modifiers: [add('armour', 1)],
      ongoingRequirements: { ignore: ['Loud'] },
    });
    const { world, hero } = hasted();
    hero.applyEffect(shy);
    expect(heroOf(patch(world, [shy, haste({ grantedTags: ['Loud'] })])).getAttribute('armour')).toBe(10);
  });

  test('carries an effect over to its new id', () => {
    const { world, handle } = hasted();
    const hero = heroOf(patch(world, [haste({ id: 'speedUp' })], { renames: { effects: { haste: 'speedUp' } } }));
    expect(hero.getEffects()).toMatchObject([{ handle, effect: { id: 'speedUp' }, remaining: 6000 }]);
  });
});
