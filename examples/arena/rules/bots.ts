import { assign } from 'xstate';
import {
  defineAbility,
  setupAbility,
  type AbilityDefinition,
  type Asc,
  type EffectDefinition,
  type Vector,
} from 'xstate-abilities';
import { between, bodyOf, lengthOf, walk } from './bodies.js';
import { action, foesIn, hurt } from './combat.js';
import { burn, stun } from './effects.js';

interface Blow {
  readonly id: string;
  readonly cooldown: number;
  readonly radius: number;
  /** How long the ground is marked before it lands. */
  readonly ms: number;
  readonly amount: number;
  readonly effect: EffectDefinition;
}

/** Marks the ground where the bot aims, then hits whoever is still there. A stun interrupts it. */
function telegraphed({ id, cooldown, radius, ms, amount, effect }: Blow): AbilityDefinition {
  return defineAbility({
    ...action,
    id,
    cooldown,
    activationOwnedTags: ['State.WindingUp'],
    machine: setupAbility({
      context: { place: { x: 0, y: 0 } as Vector },
      actions: {
        mark: ({ context: { ability, place } }) =>
          ability.addCue('GameplayCue.Danger', { location: place, radius, ms }),
        land: ({ context: { ability, place } }) => {
          const foes = foesIn(ability, place, radius);
          ability.executeCue('GameplayCue.Slam', { location: place, radius });
          hurt(ability, foes, amount);
          ability.applyEffectToTarget(effect, foes, { setByCaller: { ms: 700 } });
        },
      },
    }).createMachine({
      initial: 'windingUp',
      states: {
        windingUp: {
          entry: ['commit', assign({ place: ({ context }) => bodyOf(context.ability.asc).aim }), 'mark'],
          after: { [ms]: 'landed' },
        },
        landed: { type: 'final', entry: 'land' },
      },
    }),
  });
}

export const slam = telegraphed({ id: 'slam', cooldown: 2600, radius: 1.7, ms: 900, amount: 14, effect: stun });
export const hex = telegraphed({ id: 'hex', cooldown: 3800, radius: 1.3, ms: 1100, amount: 6, effect: burn });

export const botKinds = {
  brute: { attack: slam, reach: 2.2, speed: 2.6, health: 100 },
  shaman: { attack: hex, reach: 8, speed: 1.8, health: 60 },
};

/** One frame of a bot's mind. It asks for its attack whenever it is near, and the ability's own rules say when. */
export function think(bot: Asc, player: Asc, ms: number): void {
  const body = bodyOf(bot);
  if (body.kind === 'player' || bot.hasTag('State.WindingUp') || player.hasTag('State.Dead')) return;
  const { attack, reach } = botKinds[body.kind];
  body.aim = bodyOf(player).position;
  const toPlayer = between(body.position, body.aim);
  if (lengthOf(toPlayer) > reach) walk(bot, toPlayer, ms);
  else if (bot.canActivateAbility(attack)) bot.tryActivateAbility(attack);
}
