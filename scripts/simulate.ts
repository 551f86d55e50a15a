// Runs the network simulation over many seeds. Usage: npm run simulate -- [--seeds 10000] [--from 1] [--seed N]
import { parseArgs } from 'node:util';
import { describeFailure, noCounts, simulate, tallies, type Counts } from '../test/net/simulation/simulate.js';

const { values } = parseArgs({
  options: {
    seeds: { type: 'string', default: '10000' },
    from: { type: 'string', default: '1' },
    seed: { type: 'string' },
  },
});
const [first, count] = values.seed ? [Number(values.seed), 1] : [Number(values.from), Number(values.seeds)];
if (!Number.isInteger(first) || !Number.isInteger(count) || count < 1)
  throw new Error('--seed, --from and --seeds take whole numbers.');

const kinds = Object.keys(tallies) as (keyof Counts)[];
const totals = noCounts();
let failed = 0;
for (let seed = first; seed < first + count; seed++) {
  const outcome = simulate(seed);
  for (const kind of kinds) totals[kind] += outcome.counts[kind];
  if (outcome.faults.length === 0) continue;
  failed++;
  console.error(describeFailure(seed, outcome));
}
console.log(`${count - failed} of ${count} seeds converged, with:`);
for (const kind of kinds) console.log(`  ${totals[kind]} ${tallies[kind]}`);
process.exitCode = failed > 0 ? 1 : 0;
