import { equal } from 'node:assert/strict';
import { explore } from 'xstate-abilities/testing';
import { combo, heroesWith } from '../test/testing/heroes.js';
import { count, figure, type Row } from './report.js';
import { timeBest, timeTogether } from './timing.js';
import { yardstick } from './yardstick.js';

/** Whole searches with the default budget, beside two ASCs of five abilities each. */
export function measureExplore(): Row[] {
  const { cast } = timeTogether({ cast: yardstick(1000) });
  return [true, false].map((leaks) => {
    const create = heroesWith(combo(leaks));
    const [ms, { failure, coverage }] = timeBest(1, () => explore({ create }));
    equal(failure?.kind, leaks ? 'leak' : undefined);
    return {
      label: leaks ? "finding a leak in a combo's fourth swing" : 'a search that passes',
      detail: `${figure(ms)} ms for ${count(coverage.moves)} moves / ${figure(cast)} µs`,
      value: (ms * 1000) / cast,
      unit: 'B',
      ...(leaks && { atMost: 20_000 }),
    };
  });
}
