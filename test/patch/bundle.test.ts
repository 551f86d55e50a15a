import { expect, test } from 'vitest';
import { bundleOf } from '../bundle.js';

const shippedWith = (names: string): string[] => bundleOf(names, 'src/world/patch/').files;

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

test.each([
  ['renaming tags', 'redefine', 'is itself being renamed'],
  ['checking the values that formulas read', 'formula', 'read each other in a cycle'],
])('%s is shipped only with %s', (_, name, words) => {
  expect(bundleOf(game, 'src/').text).not.toContain(words);
  expect(bundleOf(`${game}, ${name}`, 'src/').text).toContain(words);
});
