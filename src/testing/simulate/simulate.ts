import { object } from '../../validation/checks.js';
import { planOf } from './plan.js';
import { playRun } from './play-run.js';
import type { SimulateOptions, Simulation } from './simulate-types.js';
import { Tally } from './tally.js';

/**
 * Plays many seeded fights, and gives win rates, fight lengths and what each ability and effect did. The same options
 * give the same result. An error inside a run is thrown with that run's `seed`, which the option `only` plays again.
 *
 * @example
 * const { wins, time } = simulate({
 *   create: (seed) => createDuel(seed),
 *   policies: { mage: [{ ability: 'fireball', if: 'source.mana > 30' }] },
 *   until: (world) => (world.getAsc('orc')!.getAttribute('health') <= 0 ? 'mage' : undefined),
 *   duration: 60_000,
 * });
 */
export function simulate(options: SimulateOptions): Simulation {
  object(options, 'simulate', 'the options');
  const plan = planOf(options);
  const tally = new Tally();
  for (let index = 0; index < plan.runs; index++) tally.add(playRun(plan, index));
  return tally.result();
}
