import {
  defineAbility,
  defineEffect,
  hold,
  setupAbility,
  waitGameplayTagRemoved,
  waitInputPress,
  waitInputRelease,
  type Ability,
} from 'xstate-abilities';
import { add, disabled, enemyOf, hurt, stun, type Fault } from './rules.js';

/** The knight's abilities, and the other definitions that they use. */
export function defineKnight(fault?: Fault) {
  const action = { tags: ['Ability.Action'], activationBlockedTags: disabled };

  /** A hit burns mana and builds rage, up to 3. A critical hit does both damage and rage twice over. */
  function strike({ asc }: Ability): void {
    const enemy = enemyOf(asc);
    if (!enemy || enemy.hasTag('State.Phased')) return;
    const gain = asc.world.random() < 0.1 ? 2 : 1;
    hurt(asc, enemy, 6 * gain);
    add(enemy, 'mana', -10);
    const room = 3 - asc.getAttribute('rage');
    if (room > 0) add(asc, 'rage', fault === 'unluckyRoll' ? gain : Math.min(gain, room));
  }

  const recast = { src: 'waitInputPress', input: { timeout: 600 } } as const;
  const combo = defineAbility({
    id: 'combo',
    ...action,
    tags: ['Ability.Action.Attack'],
    machine: setupAbility({ actors: { waitInputPress } }).createMachine({
      initial: 'first',
      on: { 'input.timedOut': '.done' },
      states: {
        first: { after: { 200: { target: 'firstWindow', actions: ({ context }) => strike(context.ability) } } },
        firstWindow: { invoke: { ...recast, onDone: 'second' } },
        second: { after: { 200: { target: 'secondWindow', actions: ({ context }) => strike(context.ability) } } },
        secondWindow: { invoke: { ...recast, onDone: 'finisher' } },
        finisher: {
          entry: ({ context }) => context.ability.asc.addTag('State.Rooted'),
          exit: ({ context }) => {
            if (fault !== 'looseTag') context.ability.asc.removeTag('State.Rooted');
          },
          after: {
            450: {
              target: 'done',
              actions: ({ context }) => {
                if (fault === 'looseTag') context.ability.asc.removeTag('State.Rooted');
                strike(context.ability);
              },
            },
          },
        },
        done: { type: 'final' },
      },
    }),
  });

  const bash = defineAbility({
    id: 'bash',
    ...action,
    charges: { max: 2, recharge: 6000 },
    machine: setupAbility({ actors: { hold } }).createMachine({
      initial: 'windUp',
      states: {
        windUp: {
          entry: 'commit',
          invoke: { src: 'hold', input: { tags: ['State.Charging'] } },
          after: {
            250: [
              { guard: ({ context }) => !!enemyOf(context.ability.asc)?.hasTag('State.Phased'), target: 'stumbling' },
              { target: 'done', actions: ({ context }) => void enemyOf(context.ability.asc)?.applyEffect(stun) },
            ],
          },
        },
        // A miss leaves the knight unable to attack for a moment.
        stumbling: {
          entry: ({ context }) => lockAttacks(context.ability, true),
          exit: ({ context }) => {
            if (fault !== 'looseBlock') lockAttacks(context.ability, false);
          },
          after: {
            500: {
              target: 'done',
              actions: ({ context }) => {
                if (fault === 'looseBlock') lockAttacks(context.ability, false);
              },
            },
          },
        },
        done: { type: 'final' },
      },
    }),
  });

  const shield = defineEffect({
    id: 'shield',
    duration: 'infinite',
    grantedTags: ['State.Guarding'],
    absorb: { attribute: 'health', amount: 35 },
  });
  const guard = defineAbility({
    id: 'guard',
    ...action,
    cooldown: 4000,
    onEnd: (cancelled, ability) => {
      if (cancelled) ability.asc.removeCue('GameplayCue.Guard');
    },
    machine: setupAbility({ actors: { waitInputRelease, waitGameplayTagRemoved } }).createMachine({
      initial: 'raised',
      states: {
        raised: {
          entry: [
            'commit',
            ({ context: { ability } }) => {
              ability.applyEffectToOwner(shield, { untilEnd: true });
              ability.asc.addCue('GameplayCue.Guard');
            },
          ],
          invoke: [
            { src: 'waitInputRelease', onDone: 'lowered' },
            { src: 'waitGameplayTagRemoved', input: { tag: 'State.Guarding' }, onDone: 'broken' },
          ],
          after: { 2000: 'lowered' },
        },
        broken: { after: { 300: fault === 'looseCue' ? 'done' : 'lowered' } },
        lowered: { entry: ({ context }) => context.ability.asc.removeCue('GameplayCue.Guard'), always: 'done' },
        done: { type: 'final' },
      },
    }),
  });

  // Doubles the base armor.
  const rallied = defineEffect({
    id: 'rallied',
    duration: 3000,
    grantedTags: ['State.Rallied'],
    modifiers: [
      {
        attribute: 'armor',
        op: 'add',
        magnitude: fault === 'wrongOrder' ? { attribute: 'armor', from: 'target', snapshot: true } : 20,
      },
    ],
  });
  const rally = defineAbility({
    id: 'rally',
    ...action,
    cooldown: 8000,
    activate(ability) {
      if (ability.commit()) ability.applyEffectToOwner(rallied);
    },
  });

  const mending = defineEffect({
    id: 'mending',
    duration: 4000,
    period: 1000,
    modifiers: [{ attribute: 'health', op: 'add', magnitude: 3 }],
    ...(fault === 'healedCorpse' ? {} : { removalRequirements: { require: ['State.Dead'] } }),
  });
  const mend = defineAbility({
    id: 'mend',
    ...action,
    cooldown: 10_000,
    activate(ability) {
      if (ability.commit()) ability.applyEffectToOwner(mending);
    },
  });

  return { abilities: [combo, bash, guard, rally, mend], others: [shield, rallied, mending] };
}

function lockAttacks({ asc }: Ability, locked: boolean): void {
  const tags = ['Ability.Action.Attack'];
  asc.applyAbilityBlockAndCancelTags(locked ? { block: tags } : { unblock: tags });
}
