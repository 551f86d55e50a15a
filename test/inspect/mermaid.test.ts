import { readFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { createMachine } from 'xstate';
import { toMermaid } from 'xstate-abilities/inspect';
import { drawMachines, machinesFile } from '../../scripts/draw-machines.js';
import { burn, fireball, guard, tempest } from './skirmish.js';

test('a chart is drawn with its tasks, guards and actions', () => {
  expect(toMermaid(fireball)).toBe(`stateDiagram-v2
  state "aiming<br>invoke waitTargetData<br>target.cancelled / cancel" as s1
  state "casting<br>invoke waitDelay" as s2
  state "hit<br>entry / ignite" as s3
  [*] --> s1
  s3 --> [*]
  s1 --> s2: target.valid #91;canCommit#93; / commit
  s2 --> s3: waitDelay done
`);
});

test('regions, history and combined guards are drawn', () => {
  const lines = toMermaid(tempest)
    .split('\n')
    .map((line) => line.trim());
  expect(lines.filter((line) => line === '--')).toHaveLength(2);
  expect(lines).toContain('state "before #40;history#41;" as s18');
  expect(lines).toContain('s10 --> s11: always #91;isOutdoors and not isWet#93;');
});

test('an ability without a machine is drawn as its lifecycle', () => {
  expect(toMermaid(guard)).toContain('s1 --> s2: activate\n  s2 --> s1: end\n  s2 --> s1: cancel\n');
});

test('markup in names stays text', () => {
  const name = '<b>"x"</b>;\n%% ``` {a} --> direction LR';
  const lines = toMermaid(createMachine({ initial: name, states: { [name]: { on: { [name]: name } } } })).split('\n');
  const text = lines[1]!.slice('  state "'.length, -'" as s1'.length);
  expect(text.replace(/#\d+;/g, '')).toBe('bx/b  a  directionLR');
  expect(text.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code))).toBe(name);
  expect(lines[3]).toBe(`  s1 --> s1: ${text}`);
});

test('anything else is refused', () => {
  expect(() => toMermaid(burn as any)).toThrow('toMermaid: the ability must be a result of defineAbility');
});

test('a bundle of toMermaid alone holds nothing of the viewer', () => {
  const stdin = { contents: "export { toMermaid } from './src/inspect/index.ts'", resolveDir: '.' };
  const { metafile } = buildSync({ stdin, bundle: true, format: 'esm', write: false, metafile: true });
  const inputs = Object.entries(Object.values(metafile.outputs)[0]!.inputs).flatMap(([name, { bytesInOutput }]) =>
    bytesInOutput ? name : [],
  );
  expect(inputs).toContain('src/inspect/to-mermaid.ts');
  expect(inputs.filter((name) => /preact|elkjs|viewer|session/.test(name))).toEqual([]);
});

test('docs/machines.md is current: to redraw it, run `npx tsx scripts/draw-machines.ts`', () => {
  expect(readFileSync(machinesFile, 'utf8')).toBe(drawMachines());
});
