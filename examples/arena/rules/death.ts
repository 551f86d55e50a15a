import { defineAbility, setupAbility } from 'xstate-abilities';
import type { Body } from './bodies.js';
import { revive, score } from './effects.js';

/** Being dead is an ability, which the health attribute triggers. Clients see only its tag and its cues. */
export const death = defineAbility({
  id: 'death',
  triggers: [{ tag: 'Event.Death' }],
  netExecution: 'serverOnly',
  activationOwnedTags: ['State.Dead'],
  cancelAbilitiesWithTags: ['Ability'],
  machine: setupAbility({
    actions: {
      fall: ({ context: { ability } }) => {
        ability.executeCue('GameplayCue.Death');
        ability.event?.instigator?.applyEffect(score);
      },
      respawn: ({ context: { ability } }) => {
        const { asc } = ability;
        asc.world.spatial.move(asc, (asc.avatar as Body).home);
        ability.applyEffectToOwner(revive);
      },
    },
  }).createMachine({
    initial: 'down',
    states: {
      down: { entry: 'fall', after: { 3000: 'back' } },
      back: { type: 'final', entry: 'respawn' },
    },
  }),
});
