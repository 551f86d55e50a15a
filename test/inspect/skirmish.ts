import { and, not } from 'xstate';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  radius,
  setupAbility,
  waitDelay,
  waitInputRelease,
  waitTargetData,
  type WorldOptions,
} from 'xstate-abilities';

export const vitals = defineAttributes({
  maxHealth: 100,
  health: { base: 100, min: 0, max: 'maxHealth' },
  mana: { base: 50, min: 0, max: 50 },
  speed: { base: 600, max: 1000 },
});

export const burn = defineEffect({
  id: 'burn',
  duration: 3000,
  period: 1000,
  modifiers: [{ attribute: 'health', op: 'add', magnitude: -5 }],
  grantedTags: ['State.Burning'],
  stacking: { by: 'target', limit: 3 },
  cues: ['GameplayCue.Burn'],
});
export const haste = defineEffect({
  id: 'haste',
  duration: 'infinite',
  modifiers: [{ attribute: 'speed', op: 'multiplyAdditive', magnitude: 2 }],
});
export const silence = defineEffect({ id: 'silence', duration: 4000, grantedTags: ['State.Silenced'] });

export const fireball = defineAbility({
  id: 'fireball',
  activationBlockedTags: ['State.Silenced'],
  activationOwnedTags: ['State.Casting'],
  cost: { mana: 20 },
  cooldown: 5000,
  machine: setupAbility({
    context: { shots: 1 },
    actors: { waitTargetData, waitDelay },
    actions: {
      ignite: ({ context: { ability } }) => void ability.applyEffectToTarget(burn, ability.asc.world.getAsc('goblin')),
    },
  }).createMachine({
    id: 'fireball',
    initial: 'aiming',
    states: {
      aiming: {
        invoke: { src: 'waitTargetData', input: { targeter: radius({ radius: 5 }), confirmation: 'userConfirmed' } },
        on: {
          'target.valid': { guard: 'canCommit', target: 'casting', actions: 'commit' },
          'target.cancelled': { actions: 'cancel' },
        },
      },
      casting: { invoke: { src: 'waitDelay', input: { ms: 500 }, onDone: 'hit' } },
      hit: { type: 'final', entry: 'ignite' },
    },
  }),
});

/** A large chart, with every kind of state and transition. */
export const tempest = defineAbility({
  id: 'tempest',
  machine: setupAbility({
    types: { events: {} as { type: 'stagger' | 'ground' | 'gust' | 'lull' | 'still' } },
    actors: { waitDelay, waitInputRelease },
    actions: { strike: () => {}, shake: () => {}, dim: () => {} },
    guards: { isWet: () => false, isOutdoors: () => true },
  }).createMachine({
    id: 'tempest',
    initial: 'windUp',
    states: {
      windUp: { after: { 200: 'storm' } },
      storm: {
        type: 'parallel',
        entry: 'dim',
        on: { stagger: 'staggered' },
        onDone: 'spent',
        states: {
          charge: {
            initial: 'gathering',
            states: {
              gathering: {
                initial: 'low',
                invoke: { src: 'waitInputRelease', onDone: 'released' },
                states: {
                  low: { after: { 400: 'medium' } },
                  medium: { after: { 400: 'high' } },
                  high: { entry: 'shake' },
                },
              },
              released: { type: 'final' },
            },
          },
          lightning: {
            initial: 'seeking',
            states: {
              seeking: {
                always: [{ guard: and(['isOutdoors', not('isWet')]), target: 'striking' }, { target: 'grounded' }],
              },
              striking: { entry: 'strike', after: { 300: 'resting' } },
              resting: {
                invoke: { src: 'waitDelay', input: { ms: 700 }, onDone: 'seeking' },
                on: { ground: 'grounded' },
              },
              grounded: { type: 'final' },
            },
          },
          wind: {
            initial: 'breeze',
            states: {
              breeze: { on: { gust: 'gale' } },
              gale: { exit: 'shake', on: { gust: { target: 'gale', reenter: true }, lull: 'breeze', still: 'calm' } },
              calm: { type: 'final' },
              before: { type: 'history' },
            },
          },
        },
      },
      staggered: { after: { 600: 'storm.wind.before' }, on: { stagger: { actions: 'shake' } } },
      spent: { type: 'final' },
    },
  }),
});

export const blink = defineAbility({
  id: 'blink',
  charges: { max: 2, recharge: 3000 },
  activate: (ability) => void ability.commit(),
});
export const guard = defineAbility({ id: 'guard', activationOwnedTags: ['State.Guarding'] });

export const definitions = [vitals, burn, haste, silence, fireball, tempest, blink, guard];

/** A mage with every ability, and a goblin with one. */
export function skirmish(options: WorldOptions = {}) {
  const world = createWorld({ definitions, ...options });
  const mage = world.createAsc({ id: 'mage', attributes: [vitals], avatar: { position: { x: 0, y: 0 } } });
  const goblin = world.createAsc({ id: 'goblin', attributes: [vitals], avatar: { position: { x: 2, y: 0 } } });
  for (const ability of [fireball, tempest, blink, guard]) mage.giveAbility(ability);
  goblin.giveAbility(blink);
  return { world, mage, goblin };
}
