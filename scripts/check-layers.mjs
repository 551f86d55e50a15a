// Checks the import rules in .dependency-cruiser.cjs, and that XState's underscored members stay in one file.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const run = spawnSync('npx depcruise src --output-type json', { shell: true, encoding: 'utf8', maxBuffer: 1 << 28 });
if (!run.stdout) throw new Error(run.stderr);
const { modules, summary } = JSON.parse(run.stdout);
const sources = modules.map(({ source }) => source).filter((source) => /^src\/.*\.tsx?$/.test(source));
const faults = summary.violations.map(({ rule, from, to }) => `${rule.name}: ${from} → ${to}`);
// With a TypeScript that it cannot load, dependency-cruiser sees nothing and passes.
if (!sources.includes('src/index.ts')) faults.push('dependency-cruiser saw no module.');
for (const source of sources.filter((name) => name !== 'src/machines/xstate-internals.ts')) {
  const member = /[\w)\]]\??\._[a-z]\w*/.exec(readFileSync(source, 'utf8'));
  if (member) faults.push(`${source} uses ${member[0].slice(1)}, which belongs in src/machines/xstate-internals.ts.`);
}
console.log(faults.join('\n') || `${sources.length} modules keep to their layers.`);
process.exitCode = faults.length > 0 ? 1 : 0;
