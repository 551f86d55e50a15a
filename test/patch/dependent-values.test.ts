import { describe, expect, test } from 'vitest';
import { defineAttributes, defineEffect } from 'xstate-abilities';
import { everyWay, heroOf, live, refreshing, scene, stats } from './ways.js';

const adding = (id: string, attribute: string, magnitude: any, more: object = {}) =>
  defineEffect({ id, duration: 'infinite', modifiers: [{ attribute, op: 'add', magnitude }], ...more });
const reading = (attribute: string) => ({ attribute, from: 'target', snapshot: false });
const pool = defineAttributes({ health: { base: 100, max: 'maxHealth' }, maxHealth: 100 }, { id: 'stats' });
const atNight = { ongoingRequirements: { require: ['Night'] } };

describe.each(refreshing)('$name', ({ patch }) => {
  test('costs a pool nothing for a lower maximum that is inhibited at once', () => {
    const { world, hero } = scene({}, pool);
    hero.applyEffect(adding('curse', 'maxHealth', 0));
    const after = heroOf(patch(world, [pool, adding('curse', 'maxHealth', -50, atNight)]));
    expect([after.getAttribute('health'), after.getAttribute('maxHealth')]).toEqual([100, 100]);
  });

  test('costs a pool nothing for a lower maximum that a freed effect makes up for', () => {
    const { world, hero } = scene({}, pool);
    hero.applyEffect([adding('curse', 'maxHealth', 0), adding('ward', 'maxHealth', 50, atNight)]);
    const after = heroOf(patch(world, [pool, adding('curse', 'maxHealth', -50), adding('ward', 'maxHealth', 50)]));
    expect([after.getAttribute('health'), after.getAttribute('maxHealth')]).toEqual([100, 100]);
  });

  test('lets a magnitude read a new attribute within its bounds', () => {
    const { world, hero } = scene();
    hero.applyEffect(adding('haste', 'speed', 1));
    const next = defineAttributes(
      { speed: 300, armour: 10, power: 20, agility: { base: 100, max: 'power' } },
      { id: 'stats' },
    );
    expect(heroOf(patch(world, [next, adding('haste', 'speed', reading('agility'))])).getAttribute('speed')).toBe(320);
  });

  test('works a magnitude out for all the stacks that it has merged', () => {
    const { world, hero } = scene();
    const old = adding('haste', 'speed', 1);
    hero.applyEffect(old);
    hero.applyEffect(old);
    const next = adding('haste', 'speed', ({ stacks }: any) => stacks * 10, {
      stacking: { by: 'target', scale: false },
    });
    expect(heroOf(patch(world, [next])).getAttribute('speed')).toBe(320);
  });

  test('skips a gained modifier whose attribute is missing, if the effect was applied so', () => {
    const { world, hero } = scene();
    hero.applyEffect(adding('haste', 'speed', 1), { skipMissingAttributes: true });
    const modifiers = ['speed', 'mana'].map((attribute) => ({ attribute, op: 'add', magnitude: 2 }));
    expect(heroOf(patch(world, [adding('haste', 'speed', 0, { modifiers })])).getAttribute('speed')).toBe(302);
  });

  test("reads a destroyed source's last value under its new name", () => {
    const drain = (attribute: string) =>
      adding(
        'drain',
        'speed',
        { attribute, from: 'source', snapshot: false },
        { period: 100, executeOnApplication: false },
      );
    const { world, hero } = scene();
    const witch = world.createAsc({ id: 'witch', attributes: [stats] });
    hero.applyEffect(drain('power'), { source: witch });
    witch.applyEffect(adding('potion', 'power', 5, { duration: undefined }));
    witch.destroy();
    const renamed = defineAttributes({ speed: 300, armour: 10, might: 20 }, { id: 'stats' });
    const after = patch(world, [renamed, drain('might')], { renames: { attributes: { power: 'might' } } });
    after.tick(100);
    expect(heroOf(after).getAttribute('speed')).toBe(325);
  });

  test('keeps the time that stacks have added when the duration grows, and caps it in proportion when it falls', () => {
    const burn = (duration: number) =>
      defineEffect({ id: 'burn', duration, stacking: { by: 'target', duration: 'extend' } });
    const left = (duration: number) => {
      const { world, hero } = scene();
      const old = burn(10_000);
      const [{ handle }] = [hero.applyEffect(old), hero.applyEffect(old), hero.applyEffect(old)];
      return heroOf(patch(world, [burn(duration)])).getEffect(handle).remaining;
    };
    expect([left(11_000), left(4000)]).toEqual([30_000, 12_000]);
  });
});

describe.each(everyWay)('$name', ({ patch }) => {
  test('lets a live dependency turn round', () => {
    const { world, hero } = scene();
    hero.applyEffect(adding('link', 'speed', reading('power')));
    const after = heroOf(patch(world, [adding('link', 'power', reading('speed'))]));
    expect([after.getAttribute('speed'), after.getAttribute('power')]).toEqual([300, 320]);
  });

  test('refuses a circle that two changed effects close, and the old dependencies still work', () => {
    const { world, hero } = scene();
    hero.applyEffect([adding('a', 'speed', reading('armour')), adding('b', 'power', 1)]);
    const circle = [adding('a', 'speed', reading('power')), adding('b', 'power', reading('speed'))];
    expect(() => patch(world, circle)).toThrow('circular dependency');
    hero.applyEffect(adding('plate', 'armour', 5));
    expect([hero.getAttribute('speed'), hero.getAttribute('power')]).toEqual([315, 21]);
  });

  test('lets an older spec read now what it did not capture, and keep what it did', () => {
    const bolt = (...names: string[]) =>
      defineEffect({
        id: 'bolt',
        modifiers: names.map((attribute) => ({
          attribute: 'speed',
          op: 'add',
          magnitude: { attribute, from: 'source', snapshot: true },
        })),
      });
    const { world, hero } = scene();
    const spec = hero.makeEffectSpec(bolt('power'));
    const after = heroOf(patch(world, [bolt('power', 'armour')]));
    after.applyEffect(adding('rage', 'power', 100));
    after.applyEffect(spec);
    expect(after.getAttribute('speed')).toBe(330);
  });

  test('leaves an attribute its old name in a set that has not renamed it', () => {
    const { world } = scene();
    const monster = defineAttributes({ armour: 5 }, { id: 'monster' });
    world.createAsc({ id: 'rat', attributes: [monster] });
    const renamed = defineAttributes({ speed: 300, armor: 10, power: 20 }, { id: 'stats' });
    const after = patch(world, [monster, renamed], { renames: { attributes: { armour: 'armor' } } });
    expect([after.getAsc('rat')!.getAttribute('armour'), heroOf(after).getAttribute('armor')]).toEqual([5, 10]);
  });

  test('throws what `drop` throws, and changes nothing', () => {
    const { world, hero } = scene({ tags: ['Old', 'New'] });
    const haste = adding('haste', 'speed', 1);
    hero.applyEffect(haste, { grantedTags: ['Old'] });
    const before = world.save();
    const drop = ({ kind }: { kind: string }) => {
      if (kind === 'tag') throw new Error('undecided');
      return true;
    };
    expect(() => patch(world, [haste], { tags: ['New'], drop })).toThrow('undecided');
    expect(world.save()).toEqual(before);
  });
});

test('an id that is used again after a rename leaves the renamed definition alone', () => {
  const { world, hero } = scene();
  hero.applyEffect(adding('haste', 'speed', 1));
  const sprint = adding('sprint', 'speed', 2);
  live(world, [sprint], { renames: { effects: { haste: 'sprint' } } });
  live(world, [adding('haste', 'speed', 30)]);
  hero.applyEffect(sprint);
  expect(hero.getAttribute('speed')).toBe(304);
});
