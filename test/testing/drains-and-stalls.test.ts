import { expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  defineProjectile,
  getProjectiles,
  launchProjectile,
  removeProjectile,
  repeat,
  setupAbility,
  waitDelay,
  waitGameplayEvent,
  waitGameplayTagAdded,
  type AbilityDefinition,
  type World,
} from 'xstate-abilities';
import { explore } from 'xstate-abilities/testing';
import { chart, type Args } from './heroes.js';

const stats = defineAttributes({ mana: { base: 100, min: 0 } });
const duel = (abilities: AbilityDefinition[]) => () => {
  const world = createWorld();
  const mage = world.createAsc({ id: 'mage', attributes: [stats], avatar: { position: { x: 0, y: 0 }, radius: 0.5 } });
  world.createAsc({ id: 'ogre', avatar: { position: { x: 8, y: 0 }, radius: 0.5 } });
  for (const ability of abilities) mage.giveAbility(ability);
  return world;
};
const spell = (id: string, mana: number, cooldown: number) =>
  defineAbility({ id, cost: { mana }, cooldown, activate: (ability) => void ability.commit() });

test('what an ability costs is spent between its start and its payment', () => {
  const pay = ({ context }: Args) => {
    if (!context.ability.commit()) throw new Error('unpaid');
  };
  const meteor = chart(
    'meteor',
    { casting: { after: { 50: { target: 'done', actions: pay } } } },
    { cost: { mana: 4 }, cooldown: 900 },
  );
  const create = duel([meteor, spell('nova', 31, 3000), spell('spark', 6, 2000)]);
  const { failure } = explore({ create, maxStates: 200 });
  expect(failure?.message).toContain('unpaid');
});

const stone = defineProjectile({ id: 'stone', speed: 10, range: 12, effects: [defineEffect({ id: 'bruise' })] });
const launch = ({ context: { ability } }: Args) =>
  void launchProjectile(ability, stone, { to: ability.asc.world.getAsc('ogre')! });
const sling = (tag: string) =>
  defineAbility({
    id: 'sling',
    machine: setupAbility({ actors: { waitGameplayEvent } }).createMachine({
      initial: 'flying',
      states: {
        flying: { entry: launch, invoke: { src: 'waitGameplayEvent', input: { tag }, onDone: 'done' } },
        done: { type: 'final' },
      },
    }),
  });
function gust(world: World): void {
  for (const { id } of getProjectiles(world)) removeProjectile(world, id);
}
const search = (...abilities: AbilityDefinition[]) =>
  explore({ create: duel([...abilities, spell('spark', 6, 2000)]), moves: { gust }, maxStates: 30 });

test('a cast whose projectile is gone is stuck, though other casts leave the same state', () => {
  const { failure } = search(sling('Projectile.Hit'));
  expect(failure?.kind).toBe('stuck');
  expect(failure?.steps).toEqual([
    expect.stringContaining('sling'),
    expect.stringContaining('gust'),
    expect.stringContaining('tick'),
  ]);
});

test('it is stuck beside a buff of two hours too', () => {
  const wellFed = defineEffect({ id: 'wellFed', duration: 7_200_000 });
  function create(): World {
    const world = duel([sling('Projectile.Hit'), spell('spark', 6, 2000)])();
    world.getAsc('ogre')!.applyEffect(wellFed);
    return world;
  }
  expect(explore({ create, moves: { gust }, maxStates: 30 }).failure?.kind).toBe('stuck');
});

test('a cast that hears of the loss, or that another ability can still set free, is not stuck', () => {
  expect(search(sling('Projectile.Ended')).failure).toBeUndefined();
  const toss = chart('toss', { windUp: { after: { 200: { target: 'done', actions: launch } } } });
  expect(search(sling('Projectile.Hit'), toss).failure).toBeUndefined();
});

const manaBy = (magnitude: number) => [{ attribute: 'mana', op: 'add', magnitude } as const];
const blessing = (on: object) =>
  defineAbility({
    id: 'blessing',
    machine: setupAbility({ actors: { repeat, waitDelay, waitGameplayTagAdded } }).createMachine({
      initial: 'on',
      states: { on, done: { type: 'final' } },
    } as never),
  });

/** With regeneration, the world has more states than any search can try. */
function exploreWithRegeneration(...abilities: AbilityDefinition[]) {
  const regeneration = defineEffect({ id: 'regeneration', duration: 'infinite', period: 1000, modifiers: manaBy(1) });
  function create(): World {
    const world = duel(abilities)();
    world.getAsc('mage')!.applyEffect(regeneration);
    return world;
  }
  return explore({ create, maxStates: 100 });
}

test.each([
  ['after', { after: { 600_000: 'done' } }],
  ['waitDelay', { invoke: { src: 'waitDelay', input: { ms: 600_000 }, onDone: 'done' } }],
  ['repeat', { invoke: { src: 'repeat', input: { interval: 1000, count: 600, immediate: false }, onDone: 'done' } }],
])('a cast of ten minutes by %s is waited for', (_, on) => {
  expect(exploreWithRegeneration(blessing(on))).toMatchObject({ ok: true, warnings: [] });
});

test('a cast of a day is only warned of, and a repeat with no end is stuck', () => {
  const day = exploreWithRegeneration(blessing({ after: { 86_400_000: 'done' } }));
  expect(day).toMatchObject({ ok: true, warnings: [expect.stringContaining('never seen to end')] });
  const endless = blessing({ invoke: { src: 'repeat', input: { interval: 1000 }, onDone: 'done' } });
  expect(exploreWithRegeneration(endless).failure?.kind).toBe('stuck');
});

test('a wait for a tag that an unlisted effect gives after a long build-up is not stuck', () => {
  const drain = defineEffect({ id: 'drain', modifiers: manaBy(-1) });
  const empty = defineEffect({ id: 'empty', duration: 5000, grantedTags: ['Empty'] });
  const spend = defineAbility({
    id: 'spend',
    activate: ({ asc }) => void asc.applyEffect(asc.getAttribute('mana') > 0 ? drain : empty),
  });
  const vigil = blessing({ invoke: { src: 'waitGameplayTagAdded', input: { tag: 'Empty' }, onDone: 'done' } });
  expect(exploreWithRegeneration(vigil, spend).failure).toBeUndefined();
});
