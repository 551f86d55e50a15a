// A turn-based skill. The game ticks the world once a turn, so durations, periods and cooldowns count turns.
import {
  defineAbility,
  defineAttributes,
  defineEffect,
  lineTrace,
  setupAbility,
  waitTargetData,
} from 'xstate-abilities';
import { createFighters, move, tap, vitals, type Recipe } from './stage.js';

/** `world.tick(turn)` ends a turn. Any length would do. */
export const turn = 1000;

const tactics = defineAttributes({ actionPoints: { base: 3, min: 0, max: 3 } });

const upkeep = defineEffect({
  id: 'dart.upkeep',
  duration: 'infinite',
  period: turn,
  modifiers: [{ attribute: 'actionPoints', op: 'add', magnitude: 1 }],
});

const poison = defineEffect({
  id: 'dart.poison',
  duration: 3 * turn,
  period: turn,
  grantedTags: ['State.Poisoned'],
  modifiers: [{ attribute: 'health', op: 'add', magnitude: -7 }],
});

export const dart = defineAbility({
  id: 'dart',
  cost: { actionPoints: 2 },
  cooldown: 2 * turn,
  machine: setupAbility({ actors: { waitTargetData } }).createMachine({
    initial: 'choosing',
    states: {
      choosing: {
        invoke: { src: 'waitTargetData', input: { targeter: lineTrace({ range: 6 }), confirmation: 'userConfirmed' } },
        on: {
          // Nothing is paid before the confirm, so the player can back out.
          'target.valid': {
            target: 'thrown',
            actions: ['commit', ({ context, event }) => context.ability.applyEffectToTarget(poison, event.data)],
          },
          'target.cancelled': { actions: 'cancel' },
        },
      },
      thrown: { type: 'final' },
    },
  }),
});

export const recipe: Recipe = {
  name: 'turn-based',
  definitions: [vitals, tactics, upkeep, poison, lineTrace, dart],
  create(world) {
    const hero = createFighters(world, [vitals, tactics]);
    hero.applyEffect(upkeep);
    hero.giveAbility(dart, { inputId: 'choose' });
  },
  moves: [
    tap('choose'),
    move('player', 'confirm', (hero) => hero.confirmInput()),
    move('player', 'back out', (hero) => hero.cancelInput()),
  ],
  demo: ['choose', 'back out', 'choose', 'confirm', turn, turn, turn, turn],
};
