import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { execFileSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { toMermaid } from 'xstate-abilities/inspect';
import { run } from '../../src/cli/run.js';
import { fireball } from '../inspect/skirmish.js';

const folder = mkdtempSync(join(tmpdir(), 'diagram-'));
afterAll(() => rmSync(folder, { recursive: true }));
const abilities = 'test/inspect/skirmish.ts';

const diagramProcess = (...args: string[]) =>
  execFileSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', 'diagram', ...args], {
    encoding: 'utf8',
    stdio: 'pipe',
  });

async function failure(...args: string[]) {
  let error = '';
  const code = await run(['diagram', ...args], { out: () => {}, error: (text) => (error += text) });
  return [code, error.split('\n')[0]];
}

test('each ability that a module exports is drawn once', () => {
  expect(
    diagramProcess(abilities)
      .match(/^## .*/gm)!
      .sort(),
  ).toEqual(['## blink', '## fireball', '## guard', '## tempest']);
});

test('--ability picks one, --out writes a file, and a misspelt id gets a suggestion', () => {
  const out = join(folder, 'docs/abilities.md');
  expect(diagramProcess(abilities, '-a', 'fireball', '-o', out)).toBe(`Wrote 1 diagram to ${out}\n`);
  expect(readFileSync(out, 'utf8')).toBe(`## fireball\n\n\`\`\`mermaid\n${toMermaid(fireball)}\`\`\`\n`);
  expect(() => diagramProcess(abilities, '-a', 'firebal')).toThrow('Did you mean "fireball"?');
});

test('a wrong command line, and a module that is missing, broken or empty, are each named', async () => {
  const [missing, broken, empty] = ['missing', 'broken', 'empty'].map((name) => join(folder, `${name}.mjs`));
  writeFileSync(broken!, 'throw new Error("no window here");');
  writeFileSync(empty!, 'export const answer = 42;');
  expect(await failure()).toEqual([2, 'Name one module.']);
  expect(await failure(empty!, '--out', empty!)).toEqual([2, '--out needs the name of a Markdown file.']);
  expect(await failure(missing!)).toEqual([1, `${missing}: no such file or directory`]);
  expect(await failure(broken!)).toEqual([1, `${broken}: no window here`]);
  expect(await failure(empty!)).toEqual([1, `${empty}: it exports no result of defineAbility`]);
});
