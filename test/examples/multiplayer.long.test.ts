import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { report } from '../../examples/multiplayer/match.js';

test('a server and two client processes play the duel, agree and end by themselves', async () => {
  const { stdout, stderr } = await promisify(execFile)(
    process.execPath,
    ['--import', 'tsx', 'examples/multiplayer/main.ts'],
    { cwd: new URL('../..', import.meta.url) },
  );
  const [, server, mage, ranger] = stdout.split(/^What .* saw$/m);
  expect(stderr).toBe('');
  expect(stdout).toMatch(/All sides agree\.\n$/);
  // The mage's client pays at the press, and the others hear of it.
  expect(mage).toContain(' 0.30 s  mage    mana 100 -> 80');
  for (const side of [server, ranger]) expect(side).toContain('mage    mana 100 -> 80');
  for (const side of [server, mage, ranger]) expect(side).toMatch(/ranger {2}health 100 -> \d/);
});

test('a side with another outcome is named, and the exit code is 1', () => {
  const lines: string[] = [];
  const account = (side: string, health: number) => ({ side, timeline: [], outcome: [`health ${health}`] });
  expect(report([account('a', 1), account('b', 1), account('c', 2)], (line) => lines.push(line))).toBe(1);
  expect(lines.at(-1)).toBe('The outcome on c differs from that on a.');
});
