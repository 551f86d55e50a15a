// Checks the import rules in .dependency-cruiser.cjs, that XState's underscored members stay in one folder, and that no
// folder is too full. It checks the `src` of the working directory.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const XSTATE_FOLDER = 'src/machines/xstate';
const MAX_FILES = 20;
const faults = [];

/** Finds `a._b`, `a['_b']` and `{ _b: c } = a`. A lone `_b` is an unused variable. */
function underscoredMember(node) {
  const name = ts.isPropertyAccessExpression(node)
    ? node.name
    : ts.isElementAccessExpression(node) && ts.isStringLiteralLike(node.argumentExpression)
      ? node.argumentExpression
      : ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && (node.propertyName ?? node.name);
  return name && /^_[a-z]/.test(name.text) ? name.text : ts.forEachChild(node, underscoredMember);
}

function checkFolder(folder) {
  const entries = readdirSync(folder, { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map(({ name }) => `${folder}/${name}`);
  if (files.length > MAX_FILES) faults.push(`${folder} has ${files.length} files. Past ${MAX_FILES}, split it.`);
  for (const file of files.filter((name) => folder !== XSTATE_FOLDER && /\.tsx?$/.test(name))) {
    const member = underscoredMember(
      ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true),
    );
    if (member) faults.push(`${file} uses ${member}, which belongs in ${XSTATE_FOLDER}.`);
  }
  for (const entry of entries) if (entry.isDirectory()) checkFolder(`${folder}/${entry.name}`);
}

const cruiser = fileURLToPath(new URL('../node_modules/dependency-cruiser/bin/dependency-cruise.mjs', import.meta.url));
const options = { encoding: 'utf8', maxBuffer: 1 << 28 };
const run = spawnSync(process.execPath, [cruiser, 'src', '--output-type', 'json'], options);
if (!run.stdout) throw new Error(run.stderr);
const { modules, summary } = JSON.parse(run.stdout);
const sources = modules.map(({ source }) => source).filter((source) => /^src\/.*\.tsx?$/.test(source));
faults.push(...summary.violations.map(({ rule, from, to }) => `${rule.name}: ${from} → ${to}`));
// With a TypeScript that it cannot load, dependency-cruiser sees nothing and passes.
if (!sources.includes('src/index.ts')) faults.push('dependency-cruiser saw no module.');
checkFolder('src');
console.log(faults.join('\n') || `${sources.length} modules keep to their layers.`);
process.exitCode = faults.length > 0 ? 1 : 0;
