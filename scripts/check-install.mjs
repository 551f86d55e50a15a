// Checks the package as a user gets it, from a tarball and from a git URL. It works on a copy, and leaves this tree alone.
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { tsImport } from 'tsx/esm/api';

const { findBrokenLinks, findExamples } = await tsImport('../test/docs/pages.ts', import.meta.url);
const root = fileURLToPath(new URL('..', import.meta.url));
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const [example] = findExamples('README.md', readFileSync(join(root, 'README.md'), 'utf8'));
if (!example) throw new Error('README.md has no ts example.');

/** What a game installs beside the package: the oldest versions that the README promises, and those we develop with. */
const oldest = { xstate: manifest.peerDependencies.xstate.replace('^', ''), typescript: '5.4.2' };
const current = { xstate: manifest.devDependencies.xstate, typescript: manifest.devDependencies.typescript };
const maxTarballBytes = 2_000_000;

/** Returns what the command printed, or throws with it. */
function run(cwd, command, args, env = {}) {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    timeout: 600_000,
    shell: process.platform === 'win32' && command !== 'git' && command !== process.execPath,
  });
  if (status !== 0) throw new Error(`"${command} ${args.join(' ')}" failed in ${cwd}:\n${error ?? stdout + stderr}`);
  return stdout;
}

/** Makes a repository of all that git does not ignore, so that uncommitted work is checked too. */
function copyRepository(copy) {
  const files = run(root, 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0');
  for (const file of files) if (file && existsSync(join(root, file))) cpSync(join(root, file), join(copy, file));
  const settings = ['-c', 'user.name=check', '-c', 'user.email=check@localhost', '-c', 'commit.gpgsign=false'];
  run(copy, 'git', ['init', '--quiet']);
  run(copy, 'git', ['add', '--all']);
  run(copy, 'git', [...settings, 'commit', '--quiet', '--message', 'Copy']);
}

/** Builds and lints the package, and returns the path of its tarball. */
function pack(copy) {
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'), 'junction');
  const tools = { PATH: join(root, 'node_modules', '.bin') + delimiter + process.env.PATH };
  run(copy, 'npm', ['pack', '--pack-destination', '..']);
  const tarball = join(copy, '..', `${manifest.name}-${manifest.version}.tgz`);
  const { size } = statSync(tarball);
  if (size > maxTarballBytes) throw new Error(`The tarball has ${size} bytes, over the limit of ${maxTarballBytes}.`);
  run(copy, 'publint', ['run', tarball, '--strict'], tools);
  run(copy, 'attw', [tarball, '--profile', 'esm-only'], tools);
  return tarball;
}

function importEntryPoint(path, index) {
  const attributes = path.endsWith('.json') ? " with { type: 'json' }" : '';
  return `import * as entry${index} from '${manifest.name}${path.slice(1)}'${attributes};
if (Object.keys(entry${index}).length === 0) throw new Error('${path} exports nothing.');`;
}

function checkLinks(installed) {
  const pages = readdirSync(installed, { recursive: true }).filter(
    (name) => name.endsWith('.md') && !name.includes('node_modules'),
  );
  if (!pages.includes(join('docs', 'tutorial.md'))) throw new Error('The package has no manual.');
  const broken = pages.flatMap((page) => findBrokenLinks(page, readFileSync(join(installed, page), 'utf8'), installed));
  if (broken.length > 0) throw new Error(`In the installed package:\n${broken.join('\n')}`);
}

function checkDataCommands(project) {
  const rules = `attributes: { vitals: { mana: 100 } }
abilities:
  - id: slam
    cost: { mana: 10 }
    machine:
      initial: windUp
      states: { windUp: { entry: commit, after: { 400 * level: hit } }, hit: { type: final } }
`;
  writeFileSync(join(project, 'rules.yaml'), rules);
  for (const [command, expected] of Object.entries({
    check: 'No mistakes. Explored 1 ability',
    diagram: 'after 400 #42; level',
  })) {
    const printed = run(project, 'npx', ['--no', '--', manifest.name, command, 'rules.yaml']);
    if (!printed.includes(expected)) throw new Error(`"${command}" did not print "${expected}":\n${printed}`);
  }
  const main = join(project, 'node_modules', manifest.name, manifest.bin[manifest.name]);
  run(project, process.execPath, [join(root, 'scripts', 'check-studio.mjs'), main]);
}

/** The workers must start from the built package, and the page must find the library of its plots. */
function checkSimulate(project, installed) {
  const command = ['--no', '--', manifest.name, 'simulate', join(installed, 'examples', 'balance', 'duel.yaml')];
  const [alone, shared] = ['1', '2'].map((workers) =>
    run(project, 'npx', [...command, '--runs', '60', '--workers', workers, '--html', 'duel.html']),
  );
  if (!shared.includes('mage wins') || shared !== alone)
    throw new Error(`"simulate" printed this with one worker:\n${alone}\nAnd this with two:\n${shared}`);
  if (!readFileSync(join(project, 'duel.html'), 'utf8').includes('var uPlot'))
    throw new Error('The page of "simulate" cannot draw its plots.');
}

function checkInstall(project, source, versions) {
  const compilerOptions = { target: 'ES2022', module: 'NodeNext', strict: true, types: ['node'], outDir: 'out' };
  const files = {
    'package.json': JSON.stringify({ name: 'game', private: true, type: 'module' }),
    'tsconfig.json': JSON.stringify({
      compilerOptions: { ...compilerOptions, resolveJsonModule: true, skipLibCheck: false },
    }),
    'example.ts': example.code,
    'entry-points.ts': Object.keys(manifest.exports).map(importEntryPoint).join('\n'),
  };
  mkdirSync(project);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  const beside = Object.entries({ ...versions, '@types/node': manifest.devDependencies['@types/node'] }).map(
    ([name, version]) => `${name}@${version}`,
  );
  run(project, 'npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', source, ...beside]);
  const installed = join(project, 'node_modules', manifest.name);
  checkLinks(installed);
  cpSync(join(installed, 'examples', 'duel'), join(project, 'duel'), { recursive: true });
  run(project, 'npx', ['--no', '--', 'tsc']);
  run(project, process.execPath, ['out/duel/main.js']);
  run(project, process.execPath, ['out/example.js']);
  run(project, process.execPath, ['out/entry-points.js']);
  for (const bin of Object.keys(manifest.bin)) {
    const help = run(project, 'npx', ['--no', '--', bin, '--help']);
    if (!help.includes(bin)) throw new Error(`"${bin} --help" printed no usage:\n${help}`);
  }
  checkDataCommands(project);
  checkSimulate(project, installed);
}

const folder = mkdtempSync(join(tmpdir(), 'check-install-'));
try {
  const copy = join(folder, 'repository');
  copyRepository(copy);
  const tarball = pack(copy);
  console.log('The package passes publint and attw.');
  checkInstall(join(folder, 'from-tarball'), tarball, oldest);
  console.log(`The tarball installs and works, with XState ${oldest.xstate} and TypeScript ${oldest.typescript}.`);
  checkInstall(join(folder, 'from-git'), `git+${pathToFileURL(copy)}`, current);
  console.log(`The git URL installs and works, with XState ${current.xstate} and TypeScript ${current.typescript}.`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
