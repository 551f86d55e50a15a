import { expect, test } from 'vitest';
import {
  defineAbility,
  defineAttributes,
  redefine,
  setupAbility,
  waitAttributeChange,
  waitDelay,
} from 'xstate-abilities';
import { everyWay, heroOf, scene } from './ways.js';

const instancings = [
  ['perActor', 'perExecution'],
  ['perExecution', 'perActor'],
] as const;

test.each(everyWay.flatMap((way) => instancings.map(([from, to]) => ({ ...way, from, to }))))(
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
    const patched = patch(world, [defineAbility({ id: 'cast', instancing: to, machine })]);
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
