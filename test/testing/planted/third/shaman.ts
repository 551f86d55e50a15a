import { assign } from 'xstate';
import {
  defineAbility,
  defineAttributes,
  defineEffect,
  defineProjectile,
  launchProjectile,
  repeat,
  setupAbility,
  waitEffectRemoved,
  waitGameplayEvent,
  waitInputPress,
  waitInputRelease,
  type Ability,
} from 'xstate-abilities';
import type { Fault } from './faults.js';
import { addTo, damage, disabled, hurt, stun, visibleFoeOf } from './rules.js';

type Step = { context: { ability: Ability } };

/** The shaman's attributes, abilities and other definitions, with the fault if it is one of the shaman's. */
export function defineShaman(fault?: Fault) {
  // `unpaidBolts` is the game's audit: bolts released, less bolts paid for.
  const attributes = defineAttributes({ mana: { base: 90, min: 0 }, unpaidBolts: 0 });
  const mending = defineEffect({
    id: 'mending',
    duration: 2000,
    period: 1000,
    modifiers: [{ attribute: 'health', op: 'add', magnitude: 3 }],
    ongoingRequirements: { ignore: fault === 'mendingHealsCorpse' ? [] : ['State.Dead'] },
  });
  const stoneSkin = defineEffect({
    id: 'stoneSkin',
    duration: 4000,
    absorb: { attribute: 'health', amount: 14 },
    followOn: { removed: [mending] },
  });
  const swift = defineEffect({
    id: 'swift',
    duration: 'infinite',
    modifiers: [{ attribute: 'speed', op: 'multiplyCompound', magnitude: 1.5 }],
  });
  const seeking = {
    speed: 16,
    range: 12,
    homing: true,
    filter: { relation: 'enemy', ignore: ['State.Hidden'] },
  } as const;
  const spark = defineProjectile({ id: 'spark', ...seeking, effects: [damage] });
  const curse = defineProjectile({ id: 'curse', ...seeking, effects: [stun] });

  const spell = { activationOwnedTags: ['State.Casting'], activationBlockedTags: [...disabled, 'State.Casting'] };

  const bolt = defineAbility({
    id: 'bolt',
    tags: ['Ability.Spell.Bolt'],
    ...spell,
    cost: { mana: 30 },
    onCommit: ({ asc }) => addTo(asc, 'unpaidBolts', -1),
    machine: setupAbility({}).createMachine({
      initial: 'casting',
      states: {
        casting: {
          after: {
            700: {
              target: 'done',
              actions: ({ context: { ability } }) => {
                if (!ability.commit() && fault !== 'burnedManaFreeBolt') return ability.cancel();
                addTo(ability.asc, 'unpaidBolts', 1);
                const foe = visibleFoeOf(ability.asc);
                const amount = ability.asc.world.random() < 0.2 ? 30 : 20;
                if (foe) launchProjectile(ability, spark, { to: foe, setByCaller: { amount } });
              },
            },
          },
        },
        done: { type: 'final' },
      },
    }),
  });

  const pulse = ({ context: { ability } }: Step) => {
    const foe = visibleFoeOf(ability.asc);
    if (foe) hurt(ability, foe, ability.matches({ channelling: 'surging' }) ? 8 : 4);
  };
  const endSurge = ({ context }: Step) => context.ability.removeCue('GameplayCue.Surge');

  /** A channel that is held down, and hits harder near its end. */
  const storm = defineAbility({
    id: 'storm',
    tags: ['Ability.Spell.Storm'],
    ...spell,
    cost: { mana: 20 },
    cooldown: 4000,
    machine: setupAbility({ actors: { repeat, waitInputRelease } }).createMachine({
      initial: 'channelling',
      states: {
        channelling: {
          entry: 'commit',
          invoke: [
            { src: 'repeat', input: { interval: 400, count: 5, immediate: false }, onDone: 'done' },
            { src: 'waitInputRelease', input: {}, onDone: 'done' },
          ],
          on: { 'repeat.performed': { actions: pulse } },
          initial: 'building',
          states: {
            building: { after: { 1500: 'surging' } },
            surging: {
              entry: ({ context }) =>
                context.ability.addCue('GameplayCue.Surge', {}, { untilEnd: fault !== 'surgeLeavesCue' }),
            },
          },
        },
        done: { type: 'final', entry: endSurge },
      },
    }),
  });

  /** Once the curse has left the hand, the shaman guides it and cannot be interrupted. */
  const hex = defineAbility({
    id: 'hex',
    tags: ['Ability.Spell.Hex'],
    ...spell,
    cost: { mana: 15 },
    cooldown: 6000,
    machine: setupAbility({ actors: { waitGameplayEvent } }).createMachine({
      initial: 'casting',
      states: {
        casting: {
          entry: 'commit',
          after: {
            400: [
              { guard: ({ context }) => visibleFoeOf(context.ability.asc) !== undefined, target: 'guiding' },
              { target: 'done' },
            ],
          },
        },
        guiding: {
          entry: ({ context: { ability } }) => {
            ability.setCanBeCancelled(false);
            launchProjectile(ability, curse, { to: visibleFoeOf(ability.asc)! });
          },
          invoke: { src: 'waitGameplayEvent', input: { tag: 'Projectile.Hit' }, onDone: 'done' },
          after: fault === 'dodgedHexNeverEnds' ? {} : { 500: 'done' },
        },
        done: { type: 'final' },
      },
    }),
  });

  const shield = defineAbility({
    id: 'shield',
    tags: ['Ability.Spell.Shield'],
    cost: { mana: 20 },
    cooldown: 6000,
    activationBlockedTags: spell.activationBlockedTags,
    activate(ability) {
      if (ability.commit()) ability.applyEffectToOwner(stoneSkin);
    },
  });

  const allowSpells = ({ context }: Step) => context.ability.asc.unblockAbilitiesWithTags(['Ability.Spell']);

  /** Fast, but without spells, until a second press, the end of its time or the breaking of the shield. */
  const spiritWalk = defineAbility({
    id: 'spiritWalk',
    tags: ['Ability.Walk'],
    cooldown: 5000,
    activationOwnedTags: ['State.Walking'],
    activationBlockedTags: spell.activationBlockedTags,
    onEnd(cancelled, ability) {
      if (cancelled || fault !== 'brokenShieldLeavesBlock') allowSpells({ context: { ability } });
    },
    machine: setupAbility({ context: { speed: 0 }, actors: { waitInputPress, waitEffectRemoved } }).createMachine({
      initial: 'walking',
      states: {
        walking: {
          entry: [
            'commit',
            assign({ speed: ({ context }) => context.ability.asc.getAttribute('speed') }),
            ({ context: { ability, speed } }) => {
              ability.asc.blockAbilitiesWithTags(['Ability.Spell']);
              if (fault === 'slowThenWalkStaysSlow') ability.asc.setBaseAttribute('speed', speed * 1.5);
              else ability.applyEffectToOwner(swift, { untilEnd: true });
            },
          ],
          exit: ({ context: { ability, speed } }) => {
            if (fault === 'slowThenWalkStaysSlow') ability.asc.setBaseAttribute('speed', speed);
          },
          invoke: [
            { src: 'waitInputPress', input: { timeout: 2000 }, onDone: 'returned' },
            {
              src: 'waitEffectRemoved',
              input: { query: { effect: 'stoneSkin' } },
              onDone: { guard: ({ event }) => !event.output.expired, target: 'knockedOut' },
            },
          ],
          on: { 'input.timedOut': 'returned' },
        },
        returned: { type: 'final', entry: fault === 'brokenShieldLeavesBlock' ? allowSpells : [] },
        knockedOut: { type: 'final' },
      },
    }),
  });

  return {
    attributes,
    abilities: [bolt, storm, hex, shield, spiritWalk],
    others: [mending, stoneSkin, swift, spark, curse],
  };
}
