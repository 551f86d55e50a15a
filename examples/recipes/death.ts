// Death and respawn. Dying cancels and blocks other abilities; three seconds later the same ASC gets a new body.
import { defineAbility, defineAttributes, defineEffect, setupAbility } from 'xstate-abilities';
import { body, createFighters, damage, move, tap, type Recipe } from './stage.js';

const life = defineAttributes({
  health: {
    base: 100,
    min: 0,
    max: 100,
    afterChange({ asc, to, source }) {
      if (to === 0) asc.sendGameplayEvent('Event.Death', { instigator: source });
    },
  },
});

const revival = defineEffect({
  id: 'death.revival',
  modifiers: [{ attribute: 'health', op: 'override', magnitude: 100 }],
});

export const death = defineAbility({
  id: 'death',
  triggers: [{ tag: 'Event.Death' }],
  ignoreInhibition: true,
  netExecution: 'serverOnly',
  activationOwnedTags: ['State.Dead'],
  cancelAbilitiesWithTags: ['Ability'],
  machine: setupAbility().createMachine({
    initial: 'dead',
    states: {
      dead: { entry: ({ context }) => context.ability.setCanBeCancelled(false), after: { 3000: 'respawned' } },
      respawned: {
        type: 'final',
        entry: ({ context: { ability } }) => {
          ability.applyEffectToOwner(revival);
          ability.asc.initAbilityActorInfo({ avatar: body(-10) });
        },
      },
    },
  }),
});

/** Any other ability. Without a body, it stays active until something ends it. */
export const stance = defineAbility({
  id: 'stance',
  tags: ['Ability.Stance'],
  activationBlockedTags: ['State.Dead'],
  activationOwnedTags: ['State.Braced'],
});

export const recipe: Recipe = {
  name: 'death',
  definitions: [life, damage, revival, death, stance],
  create(world) {
    const hero = createFighters(world, [life]);
    hero.giveAbility(death);
    hero.giveAbility(stance, { inputId: 'stance' });
  },
  moves: [tap('stance'), move('server', 'hurt', (hero) => hero.applyEffect(damage, { setByCaller: { amount: 60 } }))],
  demo: ['stance', 300, 'hurt', 'hurt', 1000, 'stance', 2500, 'stance', 300],
};
