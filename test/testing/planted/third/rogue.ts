import { assign } from 'xstate';
import {
  defineAbility,
  defineAttributes,
  defineEffect,
  defineProjectile,
  launchProjectile,
  setupAbility,
  waitInputPress,
  type Ability,
} from 'xstate-abilities';
import type { Fault } from './faults.js';
import { addTo, disabled, foeOf, hurt, maxCombo, stun } from './rules.js';

/** The rogue's attributes, abilities and other definitions, with the fault if it is one of the rogue's. */
export function defineRogue(fault?: Fault) {
  const attributes = defineAttributes({ energy: { base: 120, min: 0 }, combo: 0 });
  const loseCombo = defineEffect({
    id: 'loseCombo',
    modifiers: [{ attribute: 'combo', op: 'override', magnitude: 0 }],
  });
  const momentum = defineEffect({
    id: 'momentum',
    duration: 2500,
    stacking: { by: 'target', limit: 1 },
    followOn: { expired: [loseCombo] },
  });
  const hidden = defineEffect({ id: 'hidden', duration: 2000, grantedTags: ['State.Hidden'] });
  const poison = defineEffect({
    id: 'poison',
    duration: 3000,
    period: 750,
    stacking: { by: 'target', limit: 2, period: 'never' },
    modifiers: [{ attribute: 'health', op: 'add', magnitude: -3 }],
  });
  const crippled = defineEffect({
    id: 'crippled',
    duration: 1500,
    stacking: { by: 'target', limit: 1 },
    grantedTags: ['State.Slowed'],
    modifiers: [{ attribute: 'speed', op: 'multiplyCompound', magnitude: 0.5 }],
  });
  const cut = defineEffect({
    id: 'cut',
    modifiers: [
      { attribute: 'health', op: 'add', magnitude: -8 },
      { attribute: 'mana', op: 'add', magnitude: -15 },
    ],
  });
  const blade = defineProjectile({
    id: 'blade',
    speed: 20,
    range: 10,
    filter: { relation: 'enemy' },
    effects: [cut, poison, crippled],
  });

  const busy = [...disabled, 'State.Lunging', 'State.Finishing'];
  const reveal = ({ asc }: Ability) => void asc.removeEffects({ effect: hidden });

  /** A hit gives one combo point, and sometimes two. */
  function strike(ability: Ability, amount: number): void {
    const { asc } = ability;
    const foe = foeOf(asc);
    if (!foe) return;
    hurt(ability, foe, amount);
    const points = asc.world.random() < 0.12 ? 2 : 1;
    const room = maxCombo - asc.getAttribute('combo');
    if (room > 0) addTo(asc, 'combo', fault === 'luckyHitOverfillsCombo' ? points : Math.min(points, room));
    ability.applyEffectToOwner(momentum);
  }

  const stab = defineAbility({
    id: 'stab',
    tags: ['Ability.Attack.Stab'],
    cost: { energy: 20 },
    activationBlockedTags: busy,
    machine: setupAbility({ actors: { waitInputPress } }).createMachine({
      initial: 'first',
      on: { 'input.timedOut': '.done' },
      states: {
        first: {
          entry: ['commit', ({ context }) => reveal(context.ability), ({ context }) => strike(context.ability, 6)],
          invoke: { src: 'waitInputPress', input: { timeout: 600 }, onDone: 'second' },
        },
        second: {
          entry: ({ context }) => strike(context.ability, 6),
          invoke: { src: 'waitInputPress', input: { timeout: 600 }, onDone: 'lunge' },
        },
        lunge: {
          entry: ({ context }) => context.ability.asc.addTag('State.Lunging'),
          exit: ({ context }) => {
            if (fault !== 'lungeLeavesTag') context.ability.asc.removeTag('State.Lunging');
          },
          after: {
            250: {
              target: 'done',
              actions: ({ context }) => {
                if (fault === 'lungeLeavesTag') context.ability.asc.removeTag('State.Lunging');
                strike(context.ability, 12);
              },
            },
          },
        },
        done: { type: 'final' },
      },
    }),
  });

  const eviscerate = defineAbility({
    id: 'eviscerate',
    tags: ['Ability.Attack.Finisher'],
    cost: { energy: 25 },
    activationOwnedTags: ['State.Finishing'],
    activationBlockedTags: busy,
    cancelAbilitiesWithTags: ['Ability.Attack.Stab'],
    canActivate: ({ asc }) => asc.getAttribute('combo') > 0 && foeOf(asc) !== undefined,
    machine: setupAbility({ context: { points: 0 } }).createMachine({
      initial: 'windUp',
      states: {
        windUp: {
          entry: [
            'commit',
            ({ context }) => reveal(context.ability),
            assign({ points: ({ context }) => context.ability.asc.getAttribute('combo') }),
          ],
          after: {
            300: {
              target: 'done',
              actions: ({ context }) => {
                const { ability } = context;
                const foe = foeOf(ability.asc);
                if (!foe && fault !== 'finisherThrowsOnCorpse') return;
                const points = fault === 'comboFadesInWindUp' ? context.points : ability.asc.getAttribute('combo');
                hurt(ability, foe!, points * (foe!.hasTag('State.Stunned') ? 10 : 7));
                addTo(ability.asc, 'combo', -points);
              },
            },
          },
        },
        done: { type: 'final' },
      },
    }),
  });

  const kick = defineAbility({
    id: 'kick',
    tags: ['Ability.Attack.Kick'],
    cost: { energy: 15 },
    cooldown: 6000,
    activationBlockedTags: busy,
    cancelAbilitiesWithTags: ['Ability.Attack.Stab'],
    activate(ability) {
      if (!ability.commit()) return;
      reveal(ability);
      ability.applyEffectToTarget(stun, foeOf(ability.asc));
    },
  });

  const knife = defineAbility({
    id: 'knife',
    tags: ['Ability.Attack.Knife'],
    charges: { max: 2, recharge: 5000 },
    activationBlockedTags: busy,
    cancelAbilitiesWithTags: ['Ability.Attack.Stab'],
    activate(ability) {
      if (!ability.commit()) return;
      reveal(ability);
      const foe = foeOf(ability.asc);
      if (foe) launchProjectile(ability, blade, { to: foe });
    },
  });

  const vanish = defineAbility({
    id: 'vanish',
    tags: ['Ability.Vanish'],
    cooldown: 8000,
    activationBlockedTags: busy,
    cancelAbilitiesWithTags: ['Ability.Attack.Stab'],
    activate(ability) {
      if (ability.commit()) ability.applyEffectToOwner(hidden);
    },
  });

  return {
    attributes,
    abilities: [stab, eviscerate, kick, knife, vanish],
    others: [loseCombo, momentum, hidden, poison, crippled, cut, blade],
  };
}
