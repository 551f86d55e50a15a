import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';

/** The files of src/world/patch that end up in a game with these imports. */
function shippedWith(names: string): string[] {
  const { metafile } = buildSync({
    stdin: { contents: `export { ${names} } from './src/index.ts';`, resolveDir: '.' },
    bundle: true,
    format: 'esm',
    minify: true,
    write: false,
    metafile: true,
    external: ['xstate'],
  });
  return Object.entries(Object.values(metafile.outputs)[0]!.inputs)
    .filter(([path, { bytesInOutput }]) => path.startsWith('src/world/patch/') && bytesInOutput > 0)
    .map(([path]) => path.slice('src/world/patch/'.length));
}

const game = 'createWorld, defineAbility, defineAbilitySet, defineAttributes, defineEffect, setupAbility, waitDelay';

test('a game that imports neither redefine nor restoreWorld ships none of the rules of patching', () => {
  expect(shippedWith(game)).toEqual([]);
});

test('either one brings the shared rules, and restoreWorld does not bring redefine', () => {
  expect(shippedWith(`${game}, redefine`)).toEqual(expect.arrayContaining(['fit-effect.ts', 'redefine.ts']));
  const restoring = shippedWith(`${game}, restoreWorld`);
  expect(restoring).toContain('fit-effect.ts');
  expect(restoring).not.toContain('redefine.ts');
});
