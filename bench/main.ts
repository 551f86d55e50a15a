// Bundles the benchmark and runs it on plain Node. Under tsx every closure would pay for keeping its name, which no user does.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const given = process.argv.slice(2);
const isNodeOption = (argument: string): boolean => /^--(cpu-prof|heap-prof|inspect|trace-)/.test(argument);

mkdirSync(join(root, '.scratch'), { recursive: true });
const folder = mkdtempSync(join(root, '.scratch', 'bench-'));
try {
  const outfile = join(folder, 'bench.mjs');
  buildSync({
    entryPoints: [join(root, 'bench/sections.ts')],
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'es2022',
  });
  const { status } = spawnSync(
    process.execPath,
    ['--expose-gc', ...given.filter(isNodeOption), outfile, ...given.filter((argument) => !isNodeOption(argument))],
    // Without NODE_OPTIONS, nothing can select XState's development build.
    { cwd: root, stdio: 'inherit', env: { ...process.env, NODE_OPTIONS: '', NODE_ENV: 'production' } },
  );
  process.exitCode = status ?? 1;
} finally {
  rmSync(folder, { recursive: true });
}
