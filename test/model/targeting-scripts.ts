import { expect } from 'vitest';
import { defineTargeter, waitTargetData, type Targeting } from 'xstate-abilities';
import { runTask } from '../tasks/targeting/arena.js';
import type { Inspector } from './chart-model.js';
import { modes } from './wait-target-data-model.js';

const [good, bad] = [[{ kind: 'good' }], [{ kind: 'bad' }]];

const moves: ((run: ReturnType<typeof runTask>, targeting: Targeting) => unknown)[] = [
  ({ me }) => me.confirmInput(),
  ({ me }) => me.cancelInput(),
  ({ ability }) => ability.confirmTaskByInstanceName('task'),
  ({ ability }) => ability.confirmTaskByInstanceName('task', true),
  ({ ability, world }) => (ability.cancelTaskByInstanceName('task'), world.tick(0)),
  (_, targeting) => targeting.confirm(),
  (_, targeting) => targeting.cancel(),
  ({ receive }) => receive([false, good]),
  ({ receive }) => receive([false, bad]),
  ({ receive }) => receive('cancel'),
  ({ receive }) => receive('end'),
];

/** Makes each move on a new `waitTargetData` of each kind. What the moves should lead to is for its own model to say. */
export function playTargeting(inspect: Inspector): void {
  let targeting: Targeting;
  for (const data of [good, undefined]) {
    const targeter = defineTargeter({
      id: 'scripted',
      start: (given) => void (targeting = given),
      produce: () => data,
      validate: (_, [target]) => target?.kind === 'good',
    })();
    for (const confirmation of modes) {
      for (const side of [undefined, 'server'] as const) {
        for (const move of moves) {
          const run = runTask(waitTargetData, { targeter, confirmation }, { side, inspect });
          move(run, targeting!);
          expect(run.errors).toEqual([]);
        }
      }
    }
  }
}
