// Runs the network simulation over many seeds. Usage: npm run simulate -- [--seeds 10000] [--from 1] [--seed N]
import { parseArgs } from 'node:util';
import { describeFailure, simulate } from '../test/net/simulation/simulate.js';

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

const totals = {
  failed: 0,
  differing: 0,
  accepted: 0,
  rejected: 0,
  reconnects: 0,
  limited: 0,
  rogueRequests: 0,
  rogueDrops: 0,
};
for (let seed = first; seed < first + count; seed++) {
  const outcome = simulate(seed);
  for (const name of [
    'differing',
    'accepted',
    'rejected',
    'reconnects',
    'limited',
    'rogueRequests',
    'rogueDrops',
  ] as const)
    totals[name] += outcome[name];
  if (outcome.faults.length === 0) continue;
  totals.failed++;
  console.error(describeFailure(seed, outcome));
}
console.log(
  `${count - totals.failed} of ${count} seeds converged: ${totals.accepted} predictions accepted, ${totals.rejected} rejected, ${totals.reconnects} reconnects.`,
);
console.log(
  `Honest clients played ${totals.differing} turns on definitions that were not the server's, and met a limit ${totals.limited} times. The misbehaving one sent ${totals.rogueRequests} requests and was dropped ${totals.rogueDrops} times.`,
);
process.exitCode = totals.failed > 0 ? 1 : 0;
