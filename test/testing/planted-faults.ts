// Faults of the kinds that games have, each in one or two abilities that are otherwise sound.
import { assign } from 'xstate';
import { defineAbility, defineEffect, type AbilityDefinition, type World } from 'xstate-abilities';
import type { ExploreFailure, ExploreOptions } from 'xstate-abilities/testing';
import { chart, root, unroot, type Args } from './heroes.js';

export interface Planted extends Omit<ExploreOptions, 'create'> {
  readonly name: string;
  readonly abilities: AbilityDefinition[];
  readonly kind: ExploreFailure['kind'];
  /** How many steps the failure has. */
  readonly steps: number;
}

type Timed = { context: Args['context'] & { began: number } };
const start = assign({ began: ({ context }) => context['ability'].asc.world.now });
const within =
  (from: number, to: number) =>
  ({ context: { ability, began } }: Timed) =>
    ability.asc.world.now - began >= from && ability.asc.world.now - began <= to;
const has =
  (tag: string) =>
  ({ context }: Args) =>
    context.ability.asc.hasTag(tag);
const roll = ({ context }: Args) => context.ability.asc.world.random();
const done = { target: 'done' };
const leak = { target: 'done', actions: root };
const mage = (world: World) => world.getAsc('mage')!;
const marked = defineEffect({ id: 'marked', duration: 300, grantedTags: ['Marked'] });
const drain = defineEffect({ id: 'drain', modifiers: [{ attribute: 'mana', op: 'add', magnitude: -30 }] });

export const planted: Planted[] = [
  {
    name: 'a leak on a press in a narrow window between two timers',
    abilities: [
      chart('parry', {
        ready: {
          entry: start,
          invoke: { src: 'waitInputPress', onDone: [{ guard: within(340, 390), ...leak }, done] },
          after: { 500: 'done' },
        },
      }),
    ],
    kind: 'leak',
    steps: 3,
  },
  {
    name: 'a leak on a button that is held for a certain time, with no timer set',
    abilities: [
      chart('draw', {
        held: {
          entry: start,
          invoke: { src: 'waitInputRelease', onDone: [{ guard: within(2000, 2600), ...leak }, done] },
        },
      }),
    ],
    kind: 'leak',
    steps: 3,
  },
  {
    name: 'a leak on two rare rolls in a row',
    abilities: [
      chart('crit', {
        first: { after: { 100: [{ guard: (args: Args) => roll(args) < 0.01, target: 'second' }, done] } },
        second: { after: { 100: [{ guard: (args: Args) => roll(args) > 0.99, ...leak }, done] } },
      }),
    ],
    kind: 'leak',
    steps: 3,
  },
  {
    name: 'a leak when a late stage is cancelled during another ability',
    abilities: [
      chart(
        'ritual',
        {
          one: { after: { 400: 'two' } },
          two: { after: { 400: 'three' } },
          three: { entry: root, exit: (args: Args) => has('Marked')(args) || unroot(args), after: { 400: 'done' } },
        },
        { tags: ['Spell'] },
      ),
      defineAbility({ id: 'mark', activate: (ability) => void ability.applyEffectToOwner(marked) }),
    ],
    kind: 'leak',
    steps: 5,
  },
  {
    name: 'a loop that has lost its way out',
    abilities: [
      chart('spin', {
        begin: { after: { 100: [{ guard: has('Dodging'), target: 'left' }, done] } },
        left: { after: { 100: 'right' } },
        right: { after: { 100: 'left' } },
      }),
    ],
    kind: 'stuck',
    steps: 3,
  },
  {
    name: 'a wait for the end of a tag that the ability holds itself',
    abilities: [
      chart(
        'hide',
        { hidden: { invoke: { src: 'waitGameplayTagRemoved', input: { tag: 'Hidden' }, onDone: 'done' } } },
        { activationOwnedTags: ['Hidden'] },
      ),
    ],
    kind: 'stuck',
    steps: 1,
  },
  {
    name: 'an invariant that breaks on a third cast',
    abilities: [
      chart(
        'burn',
        {
          casting: {
            entry: ['commit', ({ context }: Args) => context.ability.applyEffectToOwner(drain)],
            after: { 200: 'done' },
          },
        },
        { cooldown: 900 },
      ),
    ],
    invariant: (world) => mage(world).getAttribute('mana') !== 10 || mage(world).getEffects().length > 1,
    kind: 'invariant',
    steps: 5,
  },
];
