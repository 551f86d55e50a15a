import { buildSync } from 'esbuild';

/** The bundle of a game with these imports: its text, and the files of one folder of src that end up in it. */
export function bundleOf(names: string, folder: string): { text: string; files: string[] } {
  const { metafile, outputFiles } = buildSync({
    stdin: { contents: `export { ${names} } from './src/index.ts';`, resolveDir: '.' },
    bundle: true,
    format: 'esm',
    minify: true,
    write: false,
    metafile: true,
    external: ['xstate'],
  });
  const files = Object.entries(Object.values(metafile.outputs)[0]!.inputs)
    .filter(([path, { bytesInOutput }]) => path.startsWith(folder) && bytesInOutput > 0)
    .map(([path]) => path.slice(folder.length));
  return { text: outputFiles[0]!.text, files };
}
