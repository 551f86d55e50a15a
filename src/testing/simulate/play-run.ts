import { toMillis } from '../../kernel/timer.js';
import { messageOf } from '../../validation/checks.js';
import { worldStateOf } from '../../world/create-world.js';
import type { WorldState } from '../../world/world-state.js';
import { Fight } from './fight.js';
import { seedOfRun, type Plan } from './plan.js';
import type { RunRecord } from './simulate-types.js';

export const howToRepeatInCode = (seed: number): string => `To play just that run, pass { only: ${seed} }.`;

/** A run has thrown its `cause`. `summary` says when and what, without the advice that is meant for code. */
export class RunError extends Error {
  constructor(
    readonly seed: number,
    readonly summary: string,
    cause: unknown,
  ) {
    super(`simulate: the run with the seed ${seed} ${summary}\n${howToRepeatInCode(seed)}`, { cause });
  }
}

/** A game's `onError` still hears of each error, but cannot keep it: figures from a broken fight would mislead. */
function withErrorsThrown<Result>({ options }: WorldState, play: () => Result): Result {
  const { onError } = options;
  if (!onError) return play();
  const rethrow: typeof onError = (error, where) => {
    onError(error, where);
    throw error;
  };
  Object.assign(options, { onError: rethrow });
  try {
    return play();
  } finally {
    Object.assign(options, { onError });
  }
}

/** Plays the run with this index, from 0. It throws only a `RunError`. */
export function playRun(plan: Plan, index: number): RunRecord {
  const seed = seedOfRun(plan, index);
  let world: WorldState | undefined;
  try {
    const own = (world = worldStateOf(plan.create(seed), 'The result of "create"'));
    if (own.destroyed) throw new Error('"create" must make a new world for each run.');
    const record = { index, seed, ...withErrorsThrown(own, () => new Fight(own, plan, seed).play()) };
    if (plan.only === undefined) own.api.destroy();
    return record;
  } catch (cause) {
    const when = world ? `at ${toMillis(world.clock.now)} ms` : 'in "create"';
    throw new RunError(seed, `failed ${when}: ${messageOf(cause)}`, cause);
  }
}
