import { deepStrictEqual } from 'node:assert';
import { createWorld, type ActivationResult, type AscOptions, type WorldOptions } from 'xstate-abilities';
import type { Say } from './paths.js';

export type Inspect = WorldOptions['inspect'];

/** A world with one ASC. `finish` takes everything off that ASC, and throws if anything is left. */
export function createStage(options: AscOptions = {}, worldOptions?: WorldOptions) {
  const world = createWorld(worldOptions);
  const asc = world.createAsc({ id: 'hero', ...options });
  const finish = () => {
    asc.clearAllAbilities();
    asc.removeEffects({});
    const { instances, activeAbilities, tasks, effects, timers } = world.stats();
    const left = { instances, activeAbilities, tasks, effects, timers };
    deepStrictEqual(left, { instances: 0, activeAbilities: 0, tasks: 0, effects: 0, timers: 0 });
  };
  return { world, asc, finish };
}

export function sayRefusal(say: Say, result: Pick<ActivationResult, 'ok'> & { reason?: string }): void {
  if (!result.ok) say(`refused: ${result.reason}`);
}
