import {
  defineAbility,
  defineEffect,
  defineProjectile,
  launchProjectile,
  repeat,
  setupAbility,
  waitGameplayTagRemoved,
  waitInputPress,
  type Ability,
} from 'xstate-abilities';
import { add, damage, disabled, enemyOf, hurt, stun, type Fault } from './rules.js';

/** The mage's abilities, and the other definitions that they use. */
export function defineMage(fault?: Fault) {
  const spell = {
    tags: ['Ability.Action'],
    activationOwnedTags: ['State.Casting'],
    activationBlockedTags: [...disabled, 'State.Casting'],
  };

  const bolt = defineProjectile({ id: 'bolt', speed: 20, range: 10, effects: [damage] });

  function fire(ability: Ability): void {
    const enemy = enemyOf(ability.asc);
    if (!enemy) return;
    if (!ability.commit() && fault !== 'freeCast') return;
    add(ability.asc, 'boltsFired', 1);
    launchProjectile(ability, bolt, { to: enemy, setByCaller: { amount: 30 } });
  }

  // Paid for at the end of the cast, so an interrupted one costs nothing.
  const firebolt = defineAbility({
    id: 'firebolt',
    ...spell,
    cost: { mana: 20 },
    onCommit: (ability) => add(ability.asc, 'boltsPaid', 1),
    machine: setupAbility({}).createMachine({
      initial: 'casting',
      states: {
        casting: { after: { 350: 'releasing' } },
        releasing: {
          entry: ({ context }) => {
            if (fault === 'narrowWindow') context.ability.setCanBeCancelled(false);
          },
          after: { 50: { target: 'done', actions: ({ context }) => fire(context.ability) } },
        },
        done: { type: 'final' },
      },
    }),
  });

  const drain = defineAbility({
    id: 'drain',
    ...spell,
    cost: { mana: 10 },
    cooldown: 5000,
    machine: setupAbility({ actors: { repeat } }).createMachine({
      initial: 'aiming',
      states: {
        aiming: {
          always: [
            { guard: ({ context }) => !!enemyOf(context.ability.asc), target: 'channelling' },
            { actions: 'cancel', target: 'done' },
          ],
        },
        channelling: {
          entry: 'commit',
          invoke: { src: 'repeat', input: { interval: 400, count: 3, immediate: false }, onDone: 'done' },
          on: {
            'repeat.performed': {
              actions: ({ context: { ability } }) => {
                const enemy = enemyOf(ability.asc);
                if (!enemy && fault !== 'deadTarget') return ability.end();
                const taken = Math.min(10, enemy!.getAttribute('health'));
                hurt(ability.asc, enemy, taken);
                add(ability.asc, 'health', taken / 2);
              },
            },
          },
        },
        done: { type: 'final' },
      },
    }),
  });

  const chilled = defineEffect({
    id: 'chilled',
    duration: 2000,
    grantedTags: ['State.Chilled'],
    modifiers: [{ attribute: 'armor', op: 'add', magnitude: -10 }],
  });
  const frost = defineAbility({
    id: 'frost',
    ...spell,
    cost: { mana: 10 },
    cooldown: 3000,
    activate(ability) {
      if (!ability.commit()) return;
      enemyOf(ability.asc)?.applyEffect(chilled);
      hurt(ability.asc, enemyOf(ability.asc), 10);
    },
  });

  const hex = defineAbility({
    id: 'hex',
    ...spell,
    cost: { mana: 10 },
    cooldown: 6000,
    machine: setupAbility({}).createMachine({
      initial: 'casting',
      states: {
        casting: {
          entry: 'commit',
          after: {
            300: { target: 'done', actions: ({ context }) => void enemyOf(context.ability.asc)?.applyEffect(stun) },
          },
        },
        done: { type: 'final' },
      },
    }),
  });

  // Dodges for a moment, and returns at a second press or after 2 s. A stun puts the return off.
  const phased = defineEffect({ id: 'phased', duration: 500, grantedTags: ['State.Phased'] });
  const blink = defineAbility({
    id: 'blink',
    cooldown: 7000,
    activationBlockedTags: disabled,
    activationOwnedTags: ['State.Away'],
    machine: setupAbility({ actors: { waitInputPress, waitGameplayTagRemoved } }).createMachine({
      initial: 'away',
      states: {
        away: {
          entry: ['commit', ({ context }) => void context.ability.applyEffectToOwner(phased)],
          invoke: { src: 'waitInputPress', input: { timeout: 2000, checkRequirements: true }, onDone: 'done' },
          on: {
            'input.timedOut': [
              { guard: ({ context }) => context.ability.asc.hasTag('State.Stunned'), target: 'held' },
              { target: 'done' },
            ],
          },
        },
        held: {
          invoke:
            fault === 'noWayOut'
              ? { src: 'waitGameplayTagRemoved', input: { tag: 'State.Away' }, onDone: 'done' }
              : { src: 'waitGameplayTagRemoved', input: { tag: 'State.Stunned' }, onDone: 'done' },
        },
        done: { type: 'final' },
      },
    }),
  });

  return { abilities: [firebolt, drain, frost, hex, blink], others: [bolt, chilled, phased] };
}
