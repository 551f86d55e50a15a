import { equal, ok } from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { createWorld } from 'xstate-abilities';
import { findExamples } from '../test/docs/pages.js';
import { addFighters, checkLost, COOLDOWN_MS, DAMAGE, defineChartCast } from './fighters.js';
import { count, figure, type Row } from './report.js';
import { collectGarbage } from './timing.js';

function heapUsed(): number {
  collectGarbage();
  collectGarbage();
  return process.memoryUsage().heapUsed;
}

export function measureHeap(): Row[] {
  const size = 5000;
  const abilities = ['first', 'second', 'third', 'fourth'].map((id) => defineChartCast(id));
  const world = createWorld();
  const empty = heapUsed();
  const fighters = addFighters(world, size, abilities);
  const row = (label: string, atMost: number): Row => {
    const value = (heapUsed() - empty) / size / 1000;
    return { label, detail: `mean of ${count(size)}`, value, unit: 'kB', atMost };
  };
  const fresh = row('as granted, unobserved', 7);
  for (const ability of abilities) for (const fighter of fighters) fighter.tryActivateAbility(ability);
  world.tick(COOLDOWN_MS);
  const used = row('after a cast of each', 20);
  checkLost(fighters, 'health', abilities.length * DAMAGE);
  equal(world.stats().instances, size * abilities.length);
  return [fresh, used];
}

export function measureBundle(): Row[] {
  const contents = findExamples('README.md', readFileSync('README.md', 'utf8'))[0]!.code;
  const { outputFiles, metafile } = buildSync({
    stdin: { contents, loader: 'ts', resolveDir: process.cwd() },
    alias: { 'xstate-abilities': './src/index.ts' },
    external: ['xstate'],
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    write: false,
    metafile: true,
  });
  ok('src/world/create-world.ts' in Object.values(metafile.outputs)[0]!.inputs, 'The library is not in the bundle.');
  const bytes = outputFiles[0]!.contents;
  const detail = `${figure(bytes.length / 1000)} kB minified`;
  return [{ label: 'without XState', detail, value: gzipSync(bytes).length / 1000, unit: 'kB gzipped', atMost: 55 }];
}
