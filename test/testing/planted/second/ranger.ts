import {
  defineAbility,
  defineEffect,
  defineProjectile,
  hold,
  launchProjectile,
  removeProjectile,
  setupAbility,
  waitInputPress,
  waitInputRelease,
  type Ability,
  type ProjectileEventData,
} from 'xstate-abilities';
import { damage, stun } from './effects.js';
import type { Fault } from './faults.js';

const foe = (ability: Ability) => ability.asc.world.getAsc('cleric')!;

/** The ranger's abilities, and the definitions that they use. */
export function defineRanger(fault?: Fault) {
  const flight = { speed: 20, range: 12, filter: { relation: 'enemy' } } as const;
  const arrow = defineProjectile({ id: 'arrow', ...flight, effects: [damage] });
  const bluntArrow = defineProjectile({ id: 'bluntArrow', ...flight, effects: [stun] });
  const marked = defineEffect({
    id: 'marked',
    duration: 4000,
    tags: ['Debuff.Magic'],
    grantedTags: ['State.Marked'],
    stacking: { by: 'target', limit: 1 },
    modifiers: [{ attribute: 'speed', op: 'multiplyCompound', magnitude: 0.7 }],
  });
  const frenzy = defineEffect({
    id: 'frenzy',
    duration: 5000,
    chance: 0.2,
    grantedTags: ['State.Frenzied'],
    ...(fault === 'frenzyStacks' ? {} : { stacking: { by: 'target', limit: 1 } as const }),
    modifiers: [{ attribute: 'speed', op: 'multiplyCompound', magnitude: 1.2 }],
  });
  const focus = defineEffect({ id: 'focus', modifiers: [{ attribute: 'mana', op: 'add', magnitude: 5 }] });

  function loose(ability: Ability, amount: number): void {
    const paid = ability.commit();
    if (paid || fault === 'freeArrow') launchProjectile(ability, arrow, { to: foe(ability), setByCaller: { amount } });
  }

  /** Hold to draw. It is paid for when the arrow leaves. */
  const aimedShot = defineAbility({
    id: 'aimedShot',
    tags: ['Ability.Attack.Bow'],
    cost: { mana: 20 },
    cooldown: 1000,
    activationOwnedTags: ['State.Busy'],
    activationBlockedTags: ['State.Stunned', 'State.Busy'],
    machine: setupAbility({ actors: { waitInputRelease } }).createMachine({
      initial: 'drawing',
      states: {
        drawing: {
          invoke: {
            src: 'waitInputRelease',
            onDone: {
              target: 'done',
              actions: ({ context, event }) => loose(context.ability, event.output.waited >= 800 ? 24 : 10),
            },
          },
          after: { 2000: { target: 'done', actions: ({ context }) => loose(context.ability, 24) } },
        },
        done: { type: 'final' },
      },
    }),
  });

  function strike(ability: Ability, amount: number): void {
    ability.applyEffectToTarget(damage, foe(ability), { setByCaller: { amount } });
    ability.applyEffectToOwner(focus);
  }
  const nextPress = (target: string) => ({
    invoke: { src: 'waitInputPress', input: { timeout: 500 }, onDone: target } as const,
    on: { 'input.timedOut': 'done' },
  });

  /** A combo of three. The finisher cannot be stunned. */
  const flurry = defineAbility({
    id: 'flurry',
    tags: ['Ability.Attack.Knife'],
    activationOwnedTags: ['State.Busy'],
    activationBlockedTags: ['State.Stunned', 'State.Busy'],
    machine: setupAbility({ actors: { waitInputPress } }).createMachine({
      initial: 'first',
      states: {
        first: { after: { 250: { target: 'firstWindow', actions: ({ context }) => strike(context.ability, 4) } } },
        firstWindow: nextPress('second'),
        second: { after: { 250: { target: 'secondWindow', actions: ({ context }) => strike(context.ability, 6) } } },
        secondWindow: nextPress('finisher'),
        finisher: {
          entry: ({ context }) => context.ability.asc.addTag('State.Unstoppable'),
          exit: ({ context }) => {
            if (fault !== 'finisherLeavesTag') context.ability.asc.removeTag('State.Unstoppable');
          },
          after: {
            450: {
              target: 'done',
              actions: ({ context }) => {
                if (fault === 'finisherLeavesTag') context.ability.asc.removeTag('State.Unstoppable');
                strike(context.ability, 14);
              },
            },
          },
        },
        done: { type: 'final' },
      },
    }),
  });

  /** Cancels an attack and dodges projectiles. A press during the recovery spends another charge. */
  const roll = defineAbility({
    id: 'roll',
    tags: ['Ability.Move'],
    charges: { max: 2, recharge: 5000 },
    activationBlockedTags: ['State.Stunned'],
    cancelAbilitiesWithTags: ['Ability.Attack'],
    onEnd: (_cancelled, ability) => ability.asc.unblockAbilitiesWithTags(['Ability.Attack']),
    machine: setupAbility({ actors: { hold, waitInputPress } }).createMachine({
      entry: ({ context }) => {
        if (fault !== 'chainedRollLeavesBlock') context.ability.asc.blockAbilitiesWithTags(['Ability.Attack']);
      },
      initial: 'tumbling',
      states: {
        tumbling: {
          entry: [
            'commit',
            ({ context }) => {
              if (fault === 'chainedRollLeavesBlock') context.ability.asc.blockAbilitiesWithTags(['Ability.Attack']);
            },
          ],
          invoke: { src: 'hold', input: { tags: ['State.Dodging'] } },
          after: { 300: 'recovering' },
        },
        recovering: {
          invoke: {
            src: 'waitInputPress',
            input: { checkRequirements: true },
            onDone: { guard: 'canCommit', target: 'tumbling' },
          },
          after: { 150: 'done' },
        },
        done: { type: 'final' },
      },
    }),
  });

  const concussiveShot = defineAbility({
    id: 'concussiveShot',
    tags: ['Ability.Attack.Bow'],
    cost: { mana: 25 },
    cooldown: 6000,
    activationBlockedTags: ['State.Stunned', 'State.Busy'],
    activate(ability) {
      if (ability.commit()) launchProjectile(ability, bluntArrow, { to: foe(ability) });
    },
  });

  /** A slow that can be cast in the middle of an attack. */
  const mark = defineAbility({
    id: 'mark',
    cost: { mana: 15 },
    cooldown: 3000,
    activationBlockedTags: ['State.Stunned'],
    activate(ability) {
      if (ability.commit()) ability.applyEffectToTarget(marked, foe(ability));
    },
  });

  const passive = { netExecution: 'serverOnly', netSecurity: 'serverOnly' } as const;
  const thrill = defineAbility({
    id: 'thrill',
    ...passive,
    triggers: [{ tag: 'Projectile.Hit' }],
    activate: (ability) => void ability.applyEffectToOwner(frenzy),
  });
  const evade = defineAbility({
    id: 'evade',
    ...passive,
    triggers: [{ tag: 'Projectile.Incoming' }],
    activationRequiredTags: ['State.Dodging'],
    activate({ asc, event }) {
      const data = event?.data as ProjectileEventData | undefined;
      if (data) removeProjectile(asc.world, data.id);
    },
  });

  return {
    buttons: [aimedShot, flurry, roll, concussiveShot, mark],
    passives: [thrill, evade],
    parts: [arrow, bluntArrow, marked, frenzy, focus],
  };
}
