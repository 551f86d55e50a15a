// Builds dist/ from nothing, so that a removed source file is never shipped.
import { execSync } from 'node:child_process';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';

const viewer = 'dist/inspect/viewer';
const server = 'dist/inspect/server';

function notice(name, licenceFile, remark) {
  const { version, license } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8'));
  const licence = readFileSync(`node_modules/${name}/${licenceFile}`, 'utf8');
  return `# ${name} ${version} (${license})\n\n${remark}\n\n${licence}\n`;
}

rmSync('dist', { recursive: true, force: true });
execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });

// The viewer is replaced by its bundle, which has preact and elkjs inside.
const { viewerFiles } = await import(`../${server}/viewer-files.js`);
rmSync(viewer, { recursive: true });
mkdirSync(viewer);
for (const [name, contents] of await viewerFiles()) writeFileSync(`${viewer}/${name}`, contents);
for (const type of ['js', 'd.ts'])
  renameSync(`${server}/prebuilt-viewer-files.${type}`, `${server}/viewer-files.${type}`);
writeFileSync(
  `${viewer}/NOTICE.md`,
  notice('preact', 'LICENSE', 'It is bundled into the scripts in this folder.') +
    notice(
      'elkjs',
      'LICENSE.md',
      'Its worker is in elk-worker.min-*.js, unchanged, and its client is bundled with the viewer. Its source code is available under the licence below at https://github.com/kieler/elkjs and https://github.com/eclipse-elk/elk.',
    ),
);
