// Runs `explore` with its default budget on each variant and on the sound game.
// The faults were written without knowledge of the search. Do not change one to suit it.
import { explore } from 'xstate-abilities/testing';
import { defineGame, invariant } from './game.js';
import { faults, type Fault } from './rules.js';

const target = 9;

/** Prints a line, and says whether the search reported a failure. */
function fails(fault?: Fault): boolean {
  const create = defineGame(fault);
  const start = performance.now();
  const { ok, failure } = explore({ create: () => create(), invariant });
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const verdict = fault ? (ok ? 'missed' : 'found') : ok ? 'passed' : 'failed';
  const reason = failure?.message.split('\n')[0] ?? '';
  console.log(`${(fault ?? 'sound game').padEnd(13)} ${verdict.padEnd(6)} ${seconds.padStart(5)} s  ${reason}`);
  return !ok;
}

const soundFails = fails();
const found = faults.filter((fault) => fails(fault)).length;
console.log(`Found ${found} of ${faults.length}. The target is ${target}.`);
if (soundFails || found < target) process.exitCode = 1;
