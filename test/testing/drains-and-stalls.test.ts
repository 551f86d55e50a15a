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
  setupAbility,
  waitGameplayEvent,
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

test('a cast that hears of the loss, or that another ability can still set free, is not stuck', () => {
  expect(search(sling('Projectile.Ended')).failure).toBeUndefined();
  const toss = chart('toss', { windUp: { after: { 200: { target: 'done', actions: launch } } } });
  expect(search(sling('Projectile.Hit'), toss).failure).toBeUndefined();
});
