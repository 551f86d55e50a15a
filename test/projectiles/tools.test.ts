import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { logView } from '../../src/inspect/session/history/log-view.js';
import { Probe } from '../../src/inspect/session/history/probe.js';
import { worldStateOf } from '../../src/world/create-world.js';
import { body, createRange } from './range.js';

test('the inspector’s log has a projectile’s launch, hits, turns and end', () => {
  const { world, launch, run } = createRange({ maxHits: 2, bounce: { range: 5 } }, { a: body(5), b: body(4, 4) });
  const { history } = new Probe(worldStateOf(world, 'the test'), 100);
  const id = launch();
  run(1000, 16);
  const lines = logView(history, { text: 'mage bolt', hidden: [], selectedOnly: false }, undefined).reverse();
  expect(lines.map(({ at, text }) => `${at} ${text.replace(`#${id} `, '')}`)).toEqual([
    '0 bolt launched',
    '200 bolt hit a',
    '200 bolt turned',
    '350 bolt hit b',
    '350 bolt ended',
  ]);
});

/** The files of projectiles and of the index that a game's bundle has code from. */
function bundled(contents: string): string[] {
  const { metafile } = buildSync({
    stdin: { contents, resolveDir: process.cwd() },
    external: ['xstate'],
    bundle: true,
    format: 'esm',
    write: false,
    metafile: true,
  });
  return Object.entries(Object.values(metafile.outputs)[0]!.inputs)
    .filter(([path, { bytesInOutput }]) => bytesInOutput > 0 && /src\/projectiles|body-index|flatbush/.test(path))
    .map(([path]) => path);
}

test('a game that imports neither projectiles nor the index bundles none of them', () => {
  const game =
    "export { createWorld, restoreWorld, record, replay, redefine } from './src/index.ts'; export * from './src/net/index.ts';";
  expect(bundled(game)).toEqual([]);
  expect(bundled("export { defineProjectile } from './src/index.ts';")).toContain('src/projectiles/sweep.ts');
});
