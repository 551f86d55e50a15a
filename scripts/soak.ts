// Plays random operations over all the recipes, and fails if an invariant breaks or the heap grows. Then it plays a tenth
// as many with faults injected into the game's code, and fails if one leaves something half applied or a place is never hit.
// Usage: npm run soak -- [--operations 1000000] [--seed 1]
import { parseArgs } from 'node:util';
import { createInjection } from '../test/soak/injection.js';
import { places } from '../test/soak/places.js';
import { createSoak } from '../test/soak/soak.js';

/** Compiled code and caches account for less than this. A leak of three bytes an operation would not. */
const ALLOWED_GROWTH_MB = 2;
const LAPS = 10;
/** Enough operations to reach every place. */
const LEAST_WITH_FAULTS = 10_000;

const { values } = parseArgs({
  options: { operations: { type: 'string', default: '1000000' }, seed: { type: 'string', default: '1' } },
});
const [operations, seed] = [Number(values.operations), Number(values.seed)];
if (!Number.isInteger(operations) || !Number.isInteger(seed) || operations < LAPS)
  throw new Error('--operations and --seed take whole numbers.');

const play = createSoak(seed);
const heaps: number[] = [];
for (let lap = 0; lap < LAPS; lap++) {
  const tally = play(Math.round(operations / LAPS));
  globalThis.gc!();
  heaps.push(process.memoryUsage().heapUsed / 1e6);
  console.log(`heap ${heaps.at(-1)!.toFixed(2)} MB`, JSON.stringify(tally));
}
// The first laps are the warm-up.
const growth = heaps.at(-1)! - heaps[1]!;
console.log(
  `No invariant broke. The heap changed by ${growth.toFixed(2)} MB after the warm-up, of ${ALLOWED_GROWTH_MB} allowed.`,
);

const { faults, missed } = createInjection(seed)(Math.max(operations / 10, LEAST_WITH_FAULTS));
console.log(`${faults} faults were injected at ${places.length} places, and left nothing half applied.`);
if (missed.length > 0) console.log(`Never injected: ${missed.join(', ')}.`);
process.exitCode = growth > ALLOWED_GROWTH_MB || missed.length > 0 ? 1 : 0;
