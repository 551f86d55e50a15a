// A dash with two charges, which come back one at a time.
import { defineAbility, moveToLocation, setupAbility, type Asc, type Vector } from 'xstate-abilities';
import { createFighters, tap, vitals, type Recipe } from './stage.js';

function ahead(asc: Asc, metres: number): Vector {
  const from = asc.world.spatial.positionOf(asc);
  const aim = asc.world.spatial.aimOf(asc);
  const angle = Math.atan2(aim.y - from.y, aim.x - from.x);
  return { x: from.x + Math.cos(angle) * metres, y: from.y + Math.sin(angle) * metres };
}

export const dash = defineAbility({
  id: 'dash',
  charges: { max: 2, recharge: 3000 },
  activationOwnedTags: ['State.Dashing'],
  machine: setupAbility({ actors: { moveToLocation } }).createMachine({
    initial: 'dashing',
    states: {
      dashing: {
        entry: 'commit',
        invoke: {
          src: 'moveToLocation',
          input: ({ context }) => ({ to: ahead(context.ability.asc, 4), ms: 200 }),
          onDone: 'arrived',
        },
      },
      arrived: { type: 'final' },
    },
  }),
});

export const recipe: Recipe = {
  name: 'dash',
  definitions: [vitals, dash],
  create: (world) => void createFighters(world).giveAbility(dash, { inputId: 'dash' }),
  moves: [tap('dash')],
  demo: ['dash', 400, 'dash', 400, 'dash', 2500, 'dash', 400],
};
