// Hold to sprint. It drains stamina, and stops at the release or when none is left.
import {
  defineAbility,
  defineAttributes,
  defineEffect,
  setupAbility,
  waitAttributeChangeThreshold,
  waitInputRelease,
} from 'xstate-abilities';
import { createFighters, move, vitals, type Recipe } from './stage.js';

const endurance = defineAttributes({ stamina: { base: 100, min: 0, max: 100 } });

const fast = defineEffect({
  id: 'sprint.fast',
  duration: 'infinite',
  modifiers: [{ attribute: 'speed', op: 'multiplyAdditive', magnitude: 1.5 }],
});

const drain = defineEffect({
  id: 'sprint.drain',
  duration: 'infinite',
  period: 250,
  modifiers: [{ attribute: 'stamina', op: 'add', magnitude: -10 }],
});

const recovery = defineEffect({
  id: 'sprint.recovery',
  duration: 'infinite',
  period: 500,
  periodInhibition: 'reset',
  ongoingRequirements: { ignore: ['State.Sprinting'] },
  modifiers: [{ attribute: 'stamina', op: 'add', magnitude: 5 }],
});

export const sprint = defineAbility({
  id: 'sprint',
  activationOwnedTags: ['State.Sprinting'],
  canActivate: ({ asc }) => asc.getAttribute('stamina') > 0,
  machine: setupAbility({ actors: { waitInputRelease, waitAttributeChangeThreshold } }).createMachine({
    initial: 'running',
    states: {
      running: {
        entry: ({ context: { ability } }) => {
          ability.applyEffectToOwner(fast, { untilEnd: true });
          ability.applyEffectToOwner(drain, { untilEnd: true });
        },
        invoke: [
          { src: 'waitInputRelease', input: { ifAlready: true }, onDone: 'stopped' },
          {
            src: 'waitAttributeChangeThreshold',
            input: { attribute: 'stamina', comparison: 'lessThanOrEqualTo', value: 0 },
            onDone: 'stopped',
          },
        ],
      },
      stopped: { type: 'final' },
    },
  }),
});

export const recipe: Recipe = {
  name: 'sprint',
  definitions: [vitals, endurance, fast, drain, recovery, sprint],
  create(world) {
    const hero = createFighters(world, [vitals, endurance]);
    hero.applyEffect(recovery);
    hero.giveAbility(sprint, { inputId: 'sprint' });
  },
  moves: [
    move('player', 'hold', (hero) => hero.pressInput('sprint')),
    move('player', 'let go', (hero) => hero.releaseInput('sprint')),
  ],
  demo: ['hold', 1100, 'let go', 1100, 'hold', 1900, 'let go'],
};
