import { equal } from 'node:assert/strict';
import { createActor, createMachine, enqueueActions, setup } from 'xstate';
import type { Work } from './timing.js';

/**
 * B, the unit of the speed targets: one cast written on stock XState, with no game rules. An owner spawns an ability,
 * which invokes a task that waits for a timer. Both then finish, and the owner lets go of them.
 */
export function yardstick(owners: number): Work {
  const due: (() => void)[] = [];
  const clock = { setTimeout: (fire: () => void) => due.push(fire), clearTimeout() {} };
  let finished = 0;
  let spawned = 0;

  const task = createMachine({
    initial: 'waiting',
    states: { waiting: { after: { 100: 'done' } }, done: { type: 'final' } },
  });
  const ability = setup({ actors: { task } }).createMachine({
    initial: 'casting',
    states: {
      casting: { invoke: { src: 'task', onDone: 'ended' } },
      ended: { type: 'final', entry: () => finished++ },
    },
  });
  const owner = setup({ actors: { ability } }).createMachine({
    on: {
      cast: { actions: enqueueActions(({ enqueue }) => enqueue.spawnChild('ability', { id: `cast${spawned++}` })) },
      'xstate.done.actor.*': { actions: enqueueActions(({ enqueue, event }) => enqueue.stopChild(event['actorId'])) },
    },
  });
  const actors = Array.from({ length: owners }, () => createActor(owner, { clock }).start());

  return {
    operations: owners,
    pass() {
      for (const actor of actors) actor.send({ type: 'cast' });
      for (const fire of due.splice(0)) fire();
    },
    check: (passes) => equal(finished, passes * owners),
  };
}
