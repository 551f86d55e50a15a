// Run from source, the server bundles the viewer itself. The build runs this once, and then puts
// `prebuilt-viewer-files.ts` in its place, so that the package needs neither esbuild, preact nor elkjs.
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';

const workerEngine = `
  import { startLayoutWorker } from './layout-worker.js';
  export const loadLayoutEngine = async () => startLayoutWorker((await import('elkjs/lib/elk-worker.min.js')).default);`;

/** Moves the layout of charts off the game's thread. */
const layOutInWorker: Plugin = {
  name: 'lay-out-in-worker',
  setup({ onLoad }) {
    onLoad({ filter: /layout-engine\.ts$/ }, () => ({ contents: workerEngine }));
    onLoad({ filter: /elk-worker\.min\.js$/ }, async ({ path }) => ({
      contents: await readFile(path),
      loader: 'text',
    }));
  },
};

/** The viewer's scripts by file name: `index.js` for `mountInspector`, `page.js` for the server, and their chunks. */
export async function viewerFiles(): Promise<Map<string, Uint8Array>> {
  const { outputFiles } = await build({
    absWorkingDir: fileURLToPath(new URL('../../..', import.meta.url)),
    entryPoints: ['src/inspect/viewer/index.tsx', 'src/inspect/viewer/page.ts'],
    outdir: 'viewer',
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    write: false,
    plugins: [layOutInWorker],
    banner: { js: '/*! Includes preact (MIT) and elkjs (EPL-2.0): see NOTICE.md beside this file. */' },
  });
  return new Map(outputFiles.map(({ path, contents }) => [basename(path), contents]));
}
