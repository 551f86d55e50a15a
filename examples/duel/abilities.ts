// The rules of the duel. They keep no state outside their charts, so a server and its clients can all run them.
import { assign, enqueueActions, stopChild } from 'xstate';
import {
  actorPlacement,
  defineAbility,
  defineAttributes,
  defineEffect,
  lineTrace,
  radius,
  setupAbility,
  waitInputPress,
  waitInputRelease,
  waitOverlap,
  waitTargetData,
  type TargetData,
  type Vector,
} from 'xstate-abilities';

export const vitals = defineAttributes({
  maxHealth: 100,
  health: { base: 100, min: 0, max: 'maxHealth' },
  mana: { base: 100, min: 0 },
});

export const damage = defineEffect({
  id: 'damage',
  modifiers: [{ attribute: 'health', op: 'add', magnitude: { setByCaller: 'amount', coefficient: -1 } }],
});

export const burn = defineEffect({
  id: 'burn',
  duration: 1500,
  period: 500,
  modifiers: [{ attribute: 'health', op: 'add', magnitude: -3 }],
  grantedTags: ['State.Burning'],
});

export const stun = defineEffect({
  id: 'stun',
  duration: 1000,
  grantedTags: ['State.Stunned'],
  cancelAbilitiesWithTags: ['Ability'],
});

/** Fireball and nova hold the same cooldown tag, so casting either locks both. */
const spellCooldown = { duration: 2000, tags: ['Cooldown.Spell'] };

/** `userConfirmed`: aims until the confirm button, then takes half a second to cast. */
export const fireball = defineAbility({
  id: 'fireball',
  tags: ['Ability.Spell.Fireball'],
  activationOwnedTags: ['State.Casting'],
  activationBlockedTags: ['State.Stunned'],
  cost: { mana: 20 },
  cooldown: spellCooldown,
  machine: setupAbility({ context: { targets: [] as TargetData }, actors: { waitTargetData } }).createMachine({
    initial: 'aiming',
    states: {
      aiming: {
        invoke: { src: 'waitTargetData', input: { targeter: lineTrace({ range: 12 }), confirmation: 'userConfirmed' } },
        on: {
          'target.valid': { target: 'casting', actions: ['commit', assign({ targets: ({ event }) => event.data })] },
          'target.cancelled': { actions: 'cancel' },
        },
      },
      casting: { after: { 500: 'hit' } },
      hit: {
        type: 'final',
        entry: ({ context: { ability, targets } }) => {
          ability.applyEffectToTarget(damage, targets, { setByCaller: { amount: 20 } });
          ability.applyEffectToTarget(burn, targets);
        },
      },
    },
  }),
});

/** `instant`: hurts and stuns everyone near. */
export const nova = defineAbility({
  id: 'nova',
  tags: ['Ability.Spell.Nova'],
  activationBlockedTags: ['State.Stunned'],
  cost: { mana: 30 },
  cooldown: spellCooldown,
  machine: setupAbility({ actors: { waitTargetData } }).createMachine({
    initial: 'bursting',
    states: {
      bursting: {
        invoke: { src: 'waitTargetData', input: { targeter: radius({ radius: 5 }), confirmation: 'instant' } },
        on: {
          'target.valid': {
            target: 'done',
            actions: [
              'commit',
              ({ context: { ability }, event }) => {
                ability.applyEffectToTarget(damage, event.data, { setByCaller: { amount: 10 } });
                ability.applyEffectToTarget(stun, event.data);
              },
            ],
          },
          'target.cancelled': { actions: 'cancel' },
        },
      },
      done: { type: 'final' },
    },
  }),
});

/** `custom`: letting go of the button confirms the aim. It does 5 more for each half second held, from 10 up to 25. */
export const chargedShot = defineAbility({
  id: 'chargedShot',
  tags: ['Ability.Weapon.ChargedShot'],
  activationOwnedTags: ['State.Charging'],
  activationBlockedTags: ['State.Stunned'],
  cost: { mana: 10 },
  machine: setupAbility({ context: { amount: 0 }, actors: { waitTargetData, waitInputRelease } }).createMachine({
    initial: 'charging',
    states: {
      charging: {
        invoke: [
          { src: 'waitTargetData', input: { name: 'aim', targeter: lineTrace({ range: 20 }), confirmation: 'custom' } },
          {
            src: 'waitInputRelease',
            onDone: {
              actions: [
                assign({ amount: ({ event }) => Math.min(25, 10 + 5 * Math.floor(event.output.waited / 500)) }),
                ({ context }) => context.ability.confirmTaskByInstanceName('aim'),
              ],
            },
          },
        ],
        on: {
          'target.valid': {
            target: 'fired',
            actions: [
              'commit',
              ({ context: { ability, amount }, event }) =>
                ability.applyEffectToTarget(damage, event.data, { setByCaller: { amount } }),
            ],
          },
          'target.cancelled': { actions: 'cancel' },
        },
      },
      fired: { type: 'final' },
    },
  }),
});

const placeIn = ([location]: TargetData): Vector => (location as { to: Vector }).to;

/** `customMulti`: each further press lays one of three traps. A trap springs once, and all fade 3 s after the last is laid. */
export const trap = defineAbility({
  id: 'trap',
  tags: ['Ability.Trap'],
  activationBlockedTags: ['State.Stunned'],
  cost: { mana: 5 },
  machine: setupAbility({
    context: { laid: 0 },
    actors: { waitTargetData, waitInputPress, waitOverlap },
  }).createMachine({
    initial: 'laying',
    states: {
      laying: {
        invoke: [
          {
            src: 'waitTargetData',
            input: { name: 'place', targeter: actorPlacement({ range: 6 }), confirmation: 'customMulti' },
            onDone: 'armed',
          },
          { src: 'waitInputPress', input: { repeat: true } },
        ],
        on: {
          'input.pressed': {
            actions: ({ context }) => context.ability.confirmTaskByInstanceName('place', context.laid === 2),
          },
          'target.valid': {
            // On a server, the client says when the aiming ends, so the count is checked here too.
            guard: ({ context }) => context.laid < 3,
            actions: enqueueActions(({ context: { ability, laid }, event, enqueue }) => {
              const at = placeIn(event.data);
              enqueue('commitCost');
              enqueue.assign({ laid: laid + 1 });
              enqueue.spawnChild('waitOverlap', { id: `trap${laid}`, input: { at, radius: 0.5, repeat: true } });
              enqueue(() => ability.executeCue('GameplayCue.Trap', { location: at }));
            }),
          },
          'target.cancelled': 'armed',
        },
      },
      armed: { after: { 3000: 'faded' } },
      faded: { type: 'final' },
    },
    on: {
      'overlap.began': {
        actions: [
          ({ context, event }) =>
            context.ability.applyEffectToTarget(damage, event.data, { setByCaller: { amount: 15 } }),
          stopChild(({ event }) => event.name),
        ],
      },
    },
  }),
});

/** Everything that a save or a peer may name. */
export const definitions = [
  ...[vitals, damage, burn, stun],
  ...[fireball, nova, chargedShot, trap],
  ...[lineTrace, radius, actorPlacement],
];
