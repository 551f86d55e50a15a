// Installs a package's dependencies when they are missing or older than its lockfile.
// Usage: node scripts/set-up.mjs [folder] [flags for npm ci]
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';

const [folder = '.', ...flags] = process.argv.slice(2);
const changedAt = (file) => statSync(join(folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  execSync(['npm ci --no-audit --no-fund', ...flags].join(' '), {
    cwd: folder,
    stdio: ['ignore', process.stderr, process.stderr],
  });
}
