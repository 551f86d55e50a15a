import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import * as core from 'xstate-abilities';
import { generateReference, referencePath } from '../../scripts/api-reference.js';

const { page, undocumented } = await generateReference();

test('the API reference is current', () => {
  expect(readFileSync(referencePath, 'utf8'), 'Run: npx tsx scripts/api-reference.ts').toBe(page);
});

test('every export has a doc comment', () => {
  expect(undocumented).toEqual([]);
});

test('every value of the main entry point has a heading', () => {
  expect(Object.keys(core).filter((name) => !page.includes(`\n#### ${name}\n`))).toEqual([]);
});

test('an export with no doc comment is named, and a type that is only mentioned is described', async () => {
  const planted = await generateReference({ planted: fileURLToPath(new URL('api-planted.ts', import.meta.url)) });
  expect(planted.undocumented).toEqual(['planted: Bare']);
  expect(planted.page).toContain('#### documented\n\nHas a comment.\n\n`documented(options?: Hidden): number`\n');
  expect(planted.page).toContain('#### Hidden\n\n- `delay?: number` — In milliseconds.\n');
});
