import { describe, expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  hold,
  restoreWorld,
  setupAbility,
  waitGameplayTagAdded,
} from 'xstate-abilities';
import { everyWay, heroOf, live, scene, stats } from './ways.js';

const set = (attributes: any) => defineAttributes(attributes, { id: 'stats' });

describe.each(everyWay)('$name', ({ patch }) => {
  test('brings a value under a maximum that has fallen', () => {
    const { world } = scene({}, set({ speed: { base: 300, max: 300 } }));
    expect(heroOf(patch(world, [set({ speed: { base: 200, max: 200 } })])).getAttribute('speed')).toBe(200);
  });

  test('starts a new attribute at its default, and keeps the values of the rest', () => {
    const { world, hero } = scene();
    hero.setBaseAttribute('armour', 11);
    const next = set({ speed: 1, armour: 2, power: 3, luck: 7 });
    expect(heroOf(patch(world, [next])).getAttributes()).toEqual({ speed: 300, armour: 11, power: 20, luck: 7 });
  });

  test('asks drop about an attribute that is gone', () => {
    const { world } = scene();
    const next = [set({ speed: 300, armour: 10 })];
    expect(() => patch(world, next)).toThrow(/"hero".*attribute "power"/);
    const asked: object[] = [];
    const after = patch(world, next, { drop: (misfit) => asked.push(misfit) > 0 });
    expect(asked).toMatchObject([{ kind: 'attribute', id: 'power', asc: 'hero' }]);
    expect(heroOf(after).getAttributes()).toEqual({ speed: 300, armour: 10 });
  });

  test('asks drop about a tag that is no longer listed', () => {
    const { world, hero } = scene({ tags: ['Old', 'Kept'] });
    hero.addTag('Old');
    hero.addTag('Kept');
    expect(() => patch(world, [], { tags: ['Kept'] })).toThrow(/"hero".*tag "Old"/);
    const after = heroOf(patch(world, [], { tags: ['Kept'], drop: ({ kind }) => kind === 'tag' }));
    expect(after.getTags().names).toEqual(['Kept']);
  });

  test('carries a value and its modifiers over to a renamed attribute', () => {
    const boost = (attribute: string) =>
      defineEffect({ id: 'boost', duration: 1000, modifiers: [{ attribute, op: 'add', magnitude: 5 }] });
    const { world, hero } = scene();
    hero.setBaseAttribute('armour', 12);
    hero.applyEffect(boost('armour'));
    const after = patch(world, [set({ speed: 300, armor: 0, power: 20 }), boost('armor')], {
      renames: { attributes: { armour: 'armor' } },
    });
    expect(heroOf(after).getAttributes()).toEqual({ speed: 300, armor: 17, power: 20 });
    after.tick(1000);
    expect(heroOf(after).getAttribute('armor')).toBe(12);
  });

  test('renames a tag with its children, wherever it is held or awaited', () => {
    const watcher = (root: string) =>
      defineAbility({
        id: 'watcher',
        activationOwnedTags: [`${root}.Watching`],
        machine: setupAbility({ actors: { waitGameplayTagAdded, hold } }).createMachine({
          initial: 'waiting',
          states: {
            waiting: {
              invoke: [
                { src: 'waitGameplayTagAdded', input: { tag: `${root}.Seen` }, onDone: 'done' },
                { src: 'hold', input: { tags: [`${root}.Held`] } },
              ],
            },
            done: { type: 'final' },
          },
        }),
      });
    const { world, hero } = scene();
    hero.addTag('Status.Wet.Soaked');
    hero.tryActivateAbility(hero.giveAbility(watcher('Status')));
    const after = heroOf(patch(world, [watcher('State')], { renames: { tags: { Status: 'State' } } }));
    expect([...after.getTags().names].sort()).toEqual(['State.Held', 'State.Watching', 'State.Wet.Soaked']);
    after.addTag('State.Seen');
    expect([...after.getTags().names].sort()).toEqual(['State.Seen', 'State.Wet.Soaked']);
  });

  test('names everything that does not fit, and changes nothing', () => {
    const { world, hero } = scene({ tags: ['Old'] });
    const buff = (more: object) =>
      defineEffect({ id: 'buff', modifiers: [{ attribute: 'speed', op: 'add', magnitude: 1 }], ...more });
    hero.addTag('Old');
    hero.applyEffect(buff({ duration: 1000 }));
    const before = world.save();
    const attempt = () => patch(world, [set({ speed: 1, armour: 2 }), buff({})], { tags: ['New'] });
    for (const name of ['"power"', '"Old"', '"buff"']) expect(attempt).toThrow(name);
    expect(world.save()).toEqual(before);
    hero.removeTag('Old');
    expect(hero.getTags().names).toEqual([]);
  });
});

test('a restore with the same definitions runs no hook, and one with new ones runs only those of what changed', () => {
  const heard: string[] = [];
  const hooked = (max: number) =>
    set({
      speed: { base: 300, max, afterChange: () => void heard.push('speed') },
      armour: {
        base: 10,
        beforeChange: ({ value }: any) => (heard.push('armour'), value),
        afterChange: () => void heard.push('armour'),
      },
    });
  const saved = scene({}, hooked(300)).world.save();
  heard.length = 0;
  restoreWorld(saved, { definitions: [hooked(300)] });
  restoreWorld(saved, { definitions: [hooked(300)], refresh: true });
  expect(heard).toEqual([]);
  restoreWorld(saved, { definitions: [hooked(200)] });
  expect(heard).toEqual(['speed']);
});

test("a restore follows the world's tag redirects", () => {
  const { world, hero } = scene();
  hero.addTag('Old');
  const tags = { tags: [{ tag: 'New' }], redirects: [{ from: 'Old', to: 'New' }] };
  expect(heroOf(restoreWorld(world.save(), { definitions: [stats], tags })).getTags().names).toEqual(['New']);
  expect(heroOf(live(world, [], { tags })).getTags().names).toEqual(['New']);
});

test.each(everyWay)('under $name, a tag response whose effect has become instant is a misfit', ({ patch }) => {
  const boost = (more: object) =>
    defineEffect({ id: 'boost', modifiers: [{ attribute: 'speed', op: 'add', magnitude: 1 }], ...more });
  const world = createWorld();
  world.createAsc({
    id: 'hero',
    attributes: [stats],
    tagResponses: [{ tag: 'Fast', effect: boost({ duration: 'infinite' }) }],
  });
  expect(() => patch(world, [boost({})])).toThrow(/"boost" must be a lasting effect/);
  const hero = heroOf(patch(world, [boost({})], { drop: () => true }));
  hero.addTag('Fast');
  expect(hero.getAttribute('speed')).toBe(300);
});

test('a cue handler follows the rename of its tag, and can still be unsubscribed', () => {
  const { world, hero } = scene();
  const heard: string[] = [];
  const [fire] = ['Fire', 'Ice'].map((name) =>
    world.onCue(`GameplayCue.${name}`, ({ tag }) => heard.push(`${name} heard ${tag}`)),
  );
  live(world, [], { renames: { tags: { 'GameplayCue.Fire': 'GameplayCue.Flame' } } });
  for (const name of ['Flame', 'Ice']) hero.executeCue(`GameplayCue.${name}`);
  fire!.unsubscribe();
  for (const name of ['Flame', 'Ice']) hero.executeCue(`GameplayCue.${name}`);
  expect(heard).toEqual(['Fire heard GameplayCue.Flame', 'Ice heard GameplayCue.Ice', 'Ice heard GameplayCue.Ice']);
});
