// What the room and its players must agree on: the abilities, the room's state, and one step of movement.
import { schema, t, type SchemaType } from '@colyseus/schema';
import {
  defineAbility,
  defineAttributes,
  defineEffect,
  lineTrace,
  setupAbility,
  waitTargetData,
} from 'xstate-abilities';
import { damage, definitions as duel } from '../duel/abilities.js';

/** Steps of movement in a second. */
export const tickRate = 30;

export const movement = defineAttributes({ speed: { base: 8, min: 0 } });

const haste = defineEffect({
  id: 'haste',
  duration: 3000,
  modifiers: [{ attribute: 'speed', op: 'multiplyCompound', magnitude: 1.5 }],
});

export const sprint = defineAbility({
  id: 'sprint',
  cooldown: { duration: 5000, tags: ['Cooldown.Sprint'] },
  machine: setupAbility({}).createMachine({
    initial: 'done',
    states: { done: { type: 'final', entry: ['commit', ({ context }) => context.ability.applyEffectToOwner(haste)] } },
  }),
});

/** Its tolerance is small, so it needs rewinding to hit a running target. */
export const shot = defineAbility({
  id: 'shot',
  cost: { mana: 2 },
  machine: setupAbility({ actors: { waitTargetData } }).createMachine({
    initial: 'firing',
    states: {
      firing: {
        invoke: {
          src: 'waitTargetData',
          input: { targeter: lineTrace({ range: 100, tolerance: 0.3 }), confirmation: 'instant' },
        },
        on: {
          'target.valid': {
            target: 'done',
            actions: [
              'commit',
              ({ context, event }) =>
                context.ability.applyEffectToTarget(damage, event.data, { setByCaller: { amount: 5 } }),
            ],
          },
          'target.cancelled': { actions: 'cancel' },
        },
      },
      done: { type: 'final' },
    },
  }),
});

export const definitions = [...duel, movement, haste, sprint, shot];

export const Body = schema({ x: t.float64(), y: t.float64() }, 'Body');
export type Body = SchemaType<typeof Body>;

/** Colyseus replicates the bodies, by the id of their fighter. All else travels in the library's messages. */
export const DuelState = schema({ bodies: t.map(Body) }, 'DuelState');
export type DuelState = SchemaType<typeof DuelState>;

/** The direction that a player holds. */
export const Move = schema({ x: t.int8(), y: t.int8() }, 'Move');
export type Move = SchemaType<typeof Move>;

type Point = { x: number; y: number };

/** One step. Only the direction of `move` counts, so a client cannot go faster by sending a longer one. */
export function walk(body: Point, move: Point, speed: number): void {
  const length = Math.sqrt(move.x * move.x + move.y * move.y);
  if (!(length > 0)) return;
  body.x += ((move.x / length) * speed) / tickRate;
  body.y += ((move.y / length) * speed) / tickRate;
}
