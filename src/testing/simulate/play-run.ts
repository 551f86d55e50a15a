import { toMillis } from '../../kernel/timer.js';
import { messageOf } from '../../validation/checks.js';
import { worldStateOf } from '../../world/create-world.js';
import type { WorldState } from '../../world/world-state.js';
import { Fight } from './fight.js';
import { planOf, seedOfRun } from './plan.js';
import type { RunRecord, SimulateOptions } from './simulate-types.js';

/** Plays the run with this index, from 0. What it throws has the run's `seed`, and the first error as its `cause`. */
export function playRun(options: SimulateOptions, index: number): RunRecord {
  const plan = planOf(options);
  const seed = seedOfRun(plan, index);
  let world: WorldState | undefined;
  try {
    world = worldStateOf(plan.create(seed), 'The result of "create"');
    if (world.destroyed) throw new Error('"create" must make a new world for each run.');
    const record = { index, seed, ...new Fight(world, plan, seed).play() };
    if (plan.only === undefined) world.api.destroy();
    return record;
  } catch (cause) {
    const when = world ? `at ${toMillis(world.clock.now)} ms` : 'in "create"';
    const message =
      `simulate: the run with the seed ${seed} failed ${when}: ${messageOf(cause)}\n` +
      `To play just that run, pass { only: ${seed} }.`;
    throw Object.assign(new Error(message, { cause }), { seed });
  }
}
