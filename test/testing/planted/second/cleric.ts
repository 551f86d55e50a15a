import { assign } from 'xstate';
import {
  defineAbility,
  defineEffect,
  defineProjectile,
  hold,
  launchProjectile,
  setupAbility,
  waitGameplayEvent,
  type Ability,
} from 'xstate-abilities';
import { damage, stun } from './effects.js';
import type { Fault } from './faults.js';

/** The cleric's abilities, and the definitions that they use. */
export function defineCleric(fault?: Fault) {
  const thrownHammer = defineProjectile({
    id: 'thrownHammer',
    speed: 12,
    range: 12,
    filter: { relation: 'enemy' },
    effects: [stun],
  });
  const holyFire = defineEffect({
    id: 'holyFire',
    duration: 3000,
    period: 500,
    modifiers: [{ attribute: 'health', op: 'add', magnitude: -4 }],
  });
  const mend = defineEffect({ id: 'mend', modifiers: [{ attribute: 'health', op: 'add', magnitude: 8 }] });
  const kneeling = defineEffect({
    id: 'kneeling',
    duration: 'infinite',
    grantedTags: ['State.Kneeling'],
    modifiers: [
      fault === 'slowsDependOnOrder'
        ? {
            attribute: 'speed',
            op: 'add',
            magnitude: { attribute: 'speed', from: 'target', snapshot: true, coefficient: -0.5 },
          }
        : { attribute: 'speed', op: 'multiplyCompound', magnitude: 0.5 },
    ],
  });
  const warded = defineEffect({ id: 'warded', duration: 4000, absorb: { attribute: 'health', amount: 30 } });
  const weakened = defineEffect({
    id: 'weakened',
    duration: 6000,
    tags: ['Debuff.Exhaustion'],
    grantedTags: ['State.Weakened'],
  });

  function landSmite(ability: Ability, id: string): void {
    const target = ability.asc.world.getAsc(id);
    if (fault !== 'smiteOnDeadTarget' && !target) return;
    const amount = target!.getAttribute('health') < 25 ? 30 : 20;
    ability.applyEffectToTarget(holyFire, target);
    ability.applyEffectToTarget(damage, target, { setByCaller: { amount } });
  }

  /** Strikes the wolf while it lives, and then the ranger. It hits the wounded harder. */
  const smite = defineAbility({
    id: 'smite',
    tags: ['Ability.Spell'],
    cost: { mana: 15 },
    activationOwnedTags: ['State.Busy'],
    activationBlockedTags: ['State.Stunned', 'State.Busy'],
    machine: setupAbility({ context: { target: 'ranger' } }).createMachine({
      initial: 'casting',
      states: {
        casting: {
          entry: [
            'commit',
            assign({ target: ({ context }) => (context.ability.asc.world.getAsc('wolf') ? 'wolf' : 'ranger') }),
          ],
          after: { 780: 'releasing' },
        },
        releasing: {
          entry: ({ context }) => {
            if (fault === 'lateStunIgnored') context.ability.setCanBeCancelled(false);
          },
          exit: ({ context }) => context.ability.setCanBeCancelled(true),
          after: {
            120: { target: 'recovering', actions: ({ context }) => landSmite(context.ability, context.target) },
          },
        },
        recovering: { after: { 300: 'done' } },
        done: { type: 'final' },
      },
    }),
  });

  /** A channel of four heals, each paid for as it comes. */
  const prayer = defineAbility({
    id: 'prayer',
    tags: ['Ability.Spell'],
    cost: { mana: 10 },
    activationOwnedTags: ['State.Busy'],
    activationBlockedTags: ['State.Stunned', 'State.Busy'],
    onEnd(cancelled, ability) {
      if (cancelled || fault !== 'dryPrayerLeavesCue') ability.asc.removeCue('GameplayCue.Prayer');
    },
    machine: setupAbility({ context: { pulses: 0 }, actors: { hold } }).createMachine({
      entry: ({ context }) => context.ability.asc.addCue('GameplayCue.Prayer'),
      invoke: { src: 'hold', input: { effect: kneeling } },
      initial: 'pulse',
      states: {
        pulse: {
          entry: [
            'commitCost',
            ({ context }) => void context.ability.applyEffectToOwner(mend),
            assign({ pulses: ({ context }) => context.pulses + 1 }),
          ],
          after: {
            500: [
              {
                guard: ({ context }) => context.pulses === 4,
                target: 'done',
                actions: ({ context }) => context.ability.asc.removeCue('GameplayCue.Prayer'),
              },
              { guard: 'canCommitCost', target: 'pulse', reenter: true },
              { target: 'done' },
            ],
          },
        },
        done: { type: 'final' },
      },
    }),
  });

  /** A stun. It cannot be thrown again until it is back. */
  const hammer = defineAbility({
    id: 'hammer',
    cost: { mana: 20 },
    cooldown: 5000,
    activationBlockedTags: ['State.Stunned', 'State.Busy'],
    machine: setupAbility({ actors: { waitGameplayEvent } }).createMachine({
      initial: 'flying',
      states: {
        flying: {
          entry: [
            'commit',
            ({ context: { ability } }) =>
              void launchProjectile(ability, thrownHammer, { to: ability.asc.world.getAsc('ranger')! }),
          ],
          invoke: {
            src: 'waitGameplayEvent',
            input: { tag: fault === 'hammerNeverReturns' ? 'Projectile.Hit' : 'Projectile.Ended' },
            onDone: 'returning',
          },
        },
        returning: { after: { 400: 'done' } },
        done: { type: 'final' },
      },
    }),
  });

  /** A shield. The weakness that comes with it keeps a second one off. */
  const ward = defineAbility({
    id: 'ward',
    cost: { mana: 20 },
    cooldown: 1500,
    activationBlockedTags: ['State.Stunned', 'State.Weakened'],
    activate(ability) {
      if (!ability.commit()) return;
      ability.applyEffectToOwner(warded);
      ability.applyEffectToOwner(weakened);
    },
  });

  /** Removes the enemy's debuffs, even while stunned. */
  const purify = defineAbility({
    id: 'purify',
    cost: { mana: 10 },
    cooldown: 8000,
    activate(ability) {
      if (ability.commit()) ability.asc.removeEffects({ tags: [fault === 'doubleWard' ? 'Debuff' : 'Debuff.Magic'] });
    },
  });

  return {
    buttons: [smite, prayer, hammer, ward, purify],
    passives: [],
    parts: [thrownHammer, holyFire, mend, kneeling, warded, weakened],
  };
}
