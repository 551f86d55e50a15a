// Runs `explore` with its default budget on four games, each sound and with ten faults in turn. The faults were written
// without knowledge of the search. Do not change one to suit it. Usage: npm run test:planted -- [first | second | third | fourth]
import { explore, type ExploreOptions } from 'xstate-abilities/testing';
import { defineGame, invariant } from './game.js';
import { faults, type Fault } from './rules.js';
import * as second from './second/game.js';
import * as third from './third/game.js';
import * as fourth from './fourth/game.js';

const target = 9;

function firstOptions(fault?: string): ExploreOptions {
  const create = defineGame(fault as Fault);
  return { create: () => create(), invariant };
}

/** Prints a line, and says whether the search reported a failure. */
function fails(options: ExploreOptions, fault?: string): boolean {
  const start = performance.now();
  const { ok, failure } = explore(options);
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const verdict = fault ? (ok ? 'missed' : 'found') : ok ? 'passed' : 'failed';
  const reason = failure?.message.split('\n')[0] ?? '';
  console.log(`${(fault ?? 'sound game').padEnd(23)} ${verdict.padEnd(6)} ${seconds.padStart(5)} s  ${reason}`);
  return !ok;
}

const games = { first: { faults, optionsFor: firstOptions }, second, third, fourth };
const [asked] = process.argv.slice(2);
if (asked !== undefined && !Object.hasOwn(games, asked))
  throw new Error(`The games are: ${Object.keys(games).join(', ')}.`);
for (const [name, game] of Object.entries(games).filter(([each]) => each === (asked ?? each))) {
  const soundFails = fails(game.optionsFor());
  const found = game.faults.filter((fault) => fails(game.optionsFor(fault), fault)).length;
  console.log(`In the ${name} game it found ${found} of ${game.faults.length}. The target is ${target}.\n`);
  if (soundFails || found < target) process.exitCode = 1;
}
