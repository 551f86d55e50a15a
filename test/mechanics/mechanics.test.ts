import { describe, expect, test } from 'vitest';
import { areas } from './areas.js';
import { casting } from './casting.js';
import { defences } from './defences.js';
import { onHit } from './on-hit.js';
import { play, ways } from './play.js';
import { files, load } from './scenario.js';

const scenarios = [...areas, ...casting, ...defences, ...onHit];
const mechanics = [...files.keys()].filter((name) => name !== 'common');

test('each of the 24 mechanics has a scenario', () => {
  expect(mechanics).toHaveLength(24);
  expect(new Set(scenarios.map(({ file }) => file))).toEqual(new Set(mechanics));
});

test.each(mechanics)('%s is at most 40 lines, and needs only common.yaml', (name) => {
  expect(files.get(name)!.trimEnd().split('\n').length).toBeLessThanOrEqual(40);
  expect(() => load(['common', name])).not.toThrow();
});

describe.each(scenarios.map((each) => [each.file, each.title, each] as const))('%s: %s', (_file, _title, scenario) => {
  test.each(ways)('%s', (way) => play(scenario, way));
});
