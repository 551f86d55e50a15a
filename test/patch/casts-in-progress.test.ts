import { expect, test } from 'vitest';
import {
  defineAbility,
  defineAttributes,
  redefine,
  setupAbility,
  waitAttributeChange,
  waitDelay,
} from 'xstate-abilities';
import { heroOf, kept, refreshing, scene } from './ways.js';

const instancings = [
  ['perActor', 'perExecution'],
  ['perExecution', 'perActor'],
] as const;

test.each(refreshing.flatMap((way) => instancings.map(([from, to]) => ({ ...way, from, to }))))(
  'under $name, a cast with a task finishes on time when $from becomes $to',
  ({ patch, from, to }) => {
    const machine = setupAbility({ actors: { waitDelay } }).createMachine({
      initial: 'windUp',
      states: {
        windUp: { invoke: { src: 'waitDelay', input: { ms: 1000 }, onDone: 'done' } },
        done: { type: 'final' },
      },
    });
    const { world, hero } = scene();
    const handle = hero.giveAbility(defineAbility({ id: 'cast', instancing: from, machine }));
    hero.tryActivateAbility(handle);
    world.tick(400);
    const next = [defineAbility({ id: 'cast', instancing: to, machine })];
    expect(() => kept(world, next)).toThrow(/"cast"/);
    const patched = patch(world, next);
    patched.tick(599);
    expect(heroOf(patched).isActive(handle)).toBe(true);
    patched.tick(1);
    expect(heroOf(patched).isActive(handle)).toBe(false);
  },
);

test('a cast on its old chart waits for a renamed attribute in a state that it enters after two patches', () => {
  const statsOf = (name: string) => defineAttributes({ [name]: 10 }, { id: 'stats' });
  const brace = (attribute: string) =>
    defineAbility({
      id: 'brace',
      machine: setupAbility({ actors: { waitAttributeChange } }).createMachine({
        initial: 'windUp',
        states: {
          windUp: { after: { 500: 'braced' } },
          braced: { invoke: { src: 'waitAttributeChange', input: { attribute }, onDone: 'done' } },
          done: { type: 'final' },
        },
      }),
    });
  const errors: unknown[] = [];
  const { world, hero } = scene({ onError: (error) => errors.push(error) }, statsOf('armour'));
  const handle = hero.giveAbility(brace('armour'));
  hero.tryActivateAbility(handle);
  redefine(world, [statsOf('armor'), brace('armor')], { renames: { attributes: { armour: 'armor' } } });
  redefine(world, [statsOf('defence'), brace('defence')], { renames: { attributes: { armor: 'defence' } } });
  world.tick(500);
  expect([errors, hero.isActive(handle)]).toEqual([[], true]);
  hero.setBaseAttribute('defence', 4);
  expect([errors, hero.isActive(handle)]).toEqual([[], false]);
});

test('a cast on its old chart keeps its old values, which read attributes by their new names', () => {
  const statsOf = (name: string) => defineAttributes({ [name]: 10 }, { id: 'stats' });
  const seen: unknown[] = [];
  const smite = (attribute: string, coefficient: number) =>
    defineAbility({
      id: 'smite',
      values: {
        own: { captures: { stat: { attribute } }, calculate: ({ captured }) => coefficient * captured.stat! },
        theirs: { attribute, from: 'target', coefficient },
        recovery: { attribute, coefficient: 10 * coefficient },
      },
      machine: setupAbility({ types: { values: {} as 'own' | 'theirs' | 'recovery' } }).createMachine({
        initial: 'windUp',
        states: {
          windUp: { after: { 500: 'recovering' } },
          recovering: { after: { recovery: 'done' } },
          done: {
            type: 'final',
            entry: ({ context: { ability } }) =>
              seen.push([
                world.now,
                ability.value('own'),
                ability.value('theirs', twin),
                ability.value('theirs', ogre),
              ]),
          },
        },
      }),
    });
  const stats = statsOf('armour');
  const { world, hero } = scene({}, stats);
  const twin = world.createAsc({ attributes: [stats] });
  // Its set is not patched, so it keeps the old name.
  const ogre = world.createAsc({ attributes: [defineAttributes({ armour: 7 }, { id: 'ogre' })] });
  twin.setBaseAttribute('armour', 4);
  hero.tryActivateAbility(hero.giveAbility(smite('armour', 2)));
  redefine(world, [statsOf('armor'), smite('armor', 3)], { renames: { attributes: { armour: 'armor' } } });
  redefine(world, [statsOf('defence'), smite('defence', 4)], { renames: { attributes: { armor: 'defence' } } });
  world.tick(1000);
  expect(seen).toEqual([[700, 20, 8, 14]]);
});

test('the error for a lost attribute says how to rename it, also when the rename was written backwards', () => {
  const { world } = scene({}, defineAttributes({ armour: 10 }, { id: 'stats' }));
  const renamed = defineAttributes({ armor: 10 }, { id: 'stats' });
  expect(() => redefine(world, [renamed], { renames: { attributes: { armor: 'armour' } } })).toThrow(
    'Did you mean "armor"? If it has a new name, give that as renames.attributes.armour.',
  );
});
