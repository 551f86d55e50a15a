import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { buildSync } from 'esbuild';
import { expect, it } from 'vitest';

it('the readers bundle for a browser, and run with TextDecoder as their only host global', () => {
  const { outputFiles } = buildSync({
    entryPoints: [fileURLToPath(new URL('../../src/unreal/index.ts', import.meta.url))],
    bundle: true,
    platform: 'browser',
    globalName: 'unreal',
    write: false,
  });
  const bytes = new TextEncoder().encode('---,1,5\nBurn,10,30').buffer;
  const script = `${outputFiles[0]!.text}; unreal.parseCurveTable(bytes).Burn.at(3)`;
  expect(runInNewContext(script, { TextDecoder, bytes })).toBe(20);
});
