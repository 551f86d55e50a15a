// The player's attacks: one for each way of confirming an aim.
import { assertEvent, assign } from 'xstate';
import {
  cone,
  defineAbility,
  groundTrace,
  lineTrace,
  setupAbility,
  targetPoint,
  waitCancel,
  waitConfirm,
  waitInputRelease,
  waitTargetData,
  type Vector,
} from 'xstate-abilities';
import { action, foesIn, hurt } from './combat.js';
import { burn, stun } from './effects.js';

/** The server checks an aim after everyone has moved on, so it allows for a dash at the longest latency. */
const atBots = { filter: { require: ['Team.Bots'], ignore: ['State.Dead'] }, tolerance: 6 };

/** Starting one of these cancels another that is still aiming. */
const aimed = { ...action, activationGroup: 'exclusiveReplaceable' } as const;

/** `instant`: fires along the aim at once. */
export const bolt = defineAbility({
  ...action,
  id: 'bolt',
  cooldown: 250,
  machine: setupAbility({
    actors: { waitTargetData },
    actions: {
      fire: ({ context: { ability }, event }) => {
        assertEvent(event, 'target.valid');
        ability.executeCue('GameplayCue.Bolt', { location: targetPoint(event.data) });
        hurt(ability, event.data, 12);
      },
    },
  }).createMachine({
    initial: 'firing',
    states: {
      firing: {
        invoke: {
          src: 'waitTargetData',
          input: { targeter: lineTrace({ ...atBots, range: 12 }), confirmation: 'instant' },
        },
        on: {
          'target.valid': { target: 'fired', actions: ['commit', 'fire'] },
          'target.cancelled': { actions: 'cancel' },
        },
      },
      fired: { type: 'final' },
    },
  }),
});

const blast = { radius: 2.6, ms: 700 };

/** `userConfirmed`: a click chooses the place, and the meteor lands a moment later. */
export const meteor = defineAbility({
  ...aimed,
  id: 'meteor',
  cost: { mana: 30 },
  cooldown: 5000,
  machine: setupAbility({
    context: { place: { x: 0, y: 0 } as Vector },
    actors: { waitTargetData },
    actions: {
      launch: ({ context: { ability, place } }) => {
        // It is paid for and in the air: nothing calls it back.
        ability.changeActivationGroup('independent');
        ability.setCanBeCancelled(false);
        ability.addCue('GameplayCue.Meteor', { location: place, ...blast });
      },
      explode: ({ context: { ability, place } }) => {
        const foes = foesIn(ability, place, blast.radius);
        ability.executeCue('GameplayCue.Blast', { location: place, radius: blast.radius });
        hurt(ability, foes, 35);
        ability.applyEffectToTarget(burn, foes);
      },
    },
  }).createMachine({
    initial: 'aiming',
    states: {
      aiming: {
        invoke: {
          src: 'waitTargetData',
          input: {
            targeter: groundTrace({ ...atBots, range: 10, radius: blast.radius }),
            confirmation: 'userConfirmed',
          },
        },
        on: {
          'target.valid': {
            target: 'falling',
            actions: ['commit', assign({ place: ({ event }) => targetPoint(event.data)! })],
          },
          'target.cancelled': { actions: 'cancel' },
        },
      },
      falling: { entry: 'launch', after: { [blast.ms]: 'landed' } },
      landed: { type: 'final', entry: 'explode' },
    },
  }),
});

const fan = { range: 6, angle: 70 };

/** `custom`: aims while its key is held. Letting go confirms. */
export const frost = defineAbility({
  ...aimed,
  id: 'frost',
  cost: { mana: 20 },
  cooldown: 4000,
  machine: setupAbility({
    actors: { waitTargetData, waitInputRelease, waitCancel },
    actions: {
      confirmAim: ({ context }) => context.ability.confirmTaskByInstanceName('aim'),
      freeze: ({ context: { ability }, event }) => {
        assertEvent(event, 'target.valid');
        ability.executeCue('GameplayCue.Frost', fan);
        hurt(ability, event.data, 15);
        ability.applyEffectToTarget(stun, event.data, { setByCaller: { ms: 2000 } });
      },
    },
  }).createMachine({
    initial: 'holding',
    states: {
      holding: {
        invoke: [
          {
            src: 'waitTargetData',
            input: { name: 'aim', targeter: cone({ ...atBots, ...fan }), confirmation: 'custom' },
          },
          { id: 'release', src: 'waitInputRelease', onDone: { actions: 'confirmAim' } },
          { id: 'escape', src: 'waitCancel', onDone: { actions: 'cancel' } },
        ],
        on: {
          'target.valid': { target: 'released', actions: ['commit', 'freeze'] },
          'target.cancelled': { actions: 'cancel' },
        },
      },
      released: { type: 'final' },
    },
  }),
});

const strike = { radius: 1.5, count: 3 };

/** `customMulti`: each click calls down lightning, three times. It is paid for with the first. */
export const storm = defineAbility({
  ...aimed,
  id: 'storm',
  cost: { mana: 35 },
  cooldown: 7000,
  machine: setupAbility({
    context: { strikes: 0 },
    actors: { waitTargetData, waitConfirm, waitCancel },
    actions: {
      confirmAim: ({ context: { ability, strikes } }) =>
        ability.confirmTaskByInstanceName('aim', strikes === strike.count - 1),
      strike: ({ context: { ability, strikes }, event }) => {
        assertEvent(event, 'target.valid');
        if (strikes === 0 && !ability.commit()) return ability.cancel();
        ability.executeCue('GameplayCue.Lightning', { location: targetPoint(event.data), radius: strike.radius });
        hurt(ability, event.data, 25);
      },
      count: assign({ strikes: ({ context }) => context.strikes + 1 }),
    },
  }).createMachine({
    initial: 'aiming',
    states: {
      aiming: {
        invoke: [
          {
            id: 'aim',
            src: 'waitTargetData',
            input: {
              targeter: groundTrace({ ...atBots, range: 12, radius: strike.radius }),
              confirmation: 'customMulti',
            },
            onDone: 'spent',
          },
          { id: 'escape', src: 'waitCancel', onDone: { actions: 'cancel' } },
        ],
        initial: 'ready',
        states: {
          ready: {
            invoke: {
              id: 'click',
              src: 'waitConfirm',
              onDone: { target: 'ready', reenter: true, actions: 'confirmAim' },
            },
          },
        },
        on: { 'target.valid': { actions: ['strike', 'count'] } },
      },
      spent: { type: 'final' },
    },
  }),
});
