import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

test('every rule of the layer check fails on a tree that breaks it', { timeout: 60_000 }, () => {
  const root = mkdtempSync(join(tmpdir(), 'layers-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const config = resolve('.dependency-cruiser.cjs');
  const rules: string[] = createRequire(config)(config).forbidden.map(({ name }: { name: string }) => name);
  const layers = rules.filter((name) => name.endsWith('-layer')).map((name) => name.slice(0, -'-layer'.length));
  const importing = (file: string) => `import ${JSON.stringify(join(root, file))};`;
  const files = {
    'tsconfig.build.json': '{}',
    'outside.ts': '',
    'src/index.ts': importing('src/stray/a.ts'),
    'src/stray/a.ts': importing('outside.ts'),
    ...Object.fromEntries(layers.map((folder) => [`src/${folder}/up.ts`, importing('src/stray/a.ts')])),
    'src/tags/a.ts': importing('outside.ts') + importing('src/tags/b.ts'),
    'src/tags/b.ts': importing('src/tags/a.ts'),
    'src/asc/dot.ts': 'actor!._parent;',
    'src/asc/index.ts': "actor['_parent'];",
    'src/asc/pattern.ts': 'const { _parent: parent } = actor;',
    'src/asc/fine.ts': 'const { output: _output } = actor; // actor._parent',
    'src/machines/xstate/fine.ts': 'actor._parent;',
    ...Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`src/kernel/${index}.ts`, ''])),
    ...Object.fromEntries(Array.from({ length: 19 }, (_, index) => [`src/api/${index}.ts`, ''])),
  };
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  copyFileSync(config, join(root, '.dependency-cruiser.cjs'));

  const run = spawnSync(process.execPath, [resolve('scripts/check-layers.mjs')], { cwd: root, encoding: 'utf8' });
  const lines = run.stdout.trim().split('\n');
  expect(run.status).toBe(1);
  expect(rules.filter((rule) => !lines.some((line) => line.startsWith(`${rule}: `)))).toEqual([]);
  expect(lines.filter((line) => line.startsWith('src/')).sort()).toEqual([
    ...['dot', 'index', 'pattern'].map(
      (name) => `src/asc/${name}.ts uses _parent, which belongs in src/machines/xstate.`,
    ),
    'src/kernel has 21 files. Past 20, split it.',
  ]);
});
