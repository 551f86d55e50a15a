import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { findBrokenLinks, findExamples, findStalePaths, listPages, readPage } from './pages.js';
import { createWorkshop } from './workshop.js';

const block = (info: string, ...lines: string[]) => ['```' + info, ...lines, '```', ''].join('\n');
const [mistyped, throwing] = findExamples(
  'planted.md',
  block('ts', "import { createWorld } from 'xstate-abilities';", "createWorld().tick('soon');") +
    block('ts', 'const mana = 5;') +
    'Some prose.\n' +
    block('ts continued', 'throw new Error(`only ${mana} mana`);'),
);

// The blocks of the API reference are signatures and fragments. api.test.ts checks its examples.
const examplesOf = (page: string) => (page === 'docs/api.md' ? [] : findExamples(page, readPage(page)));
const pages = listPages().map((page) => ({ page, examples: examplesOf(page) }));
let workshop: ReturnType<typeof createWorkshop>;
beforeAll(() => void (workshop = createWorkshop([mistyped!, throwing!, ...pages.flatMap((page) => page.examples)])));
afterAll(() => workshop.remove());
afterEach(() => void vi.restoreAllMocks());

for (const { page, examples } of pages) {
  describe(page, () => {
    test('every relative link leads somewhere', () => {
      expect(findBrokenLinks(page, readPage(page))).toEqual([]);
    });

    test('every source file that it names exists', () => {
      expect(findStalePaths(page, readPage(page))).toEqual([]);
    });

    for (const example of examples) {
      test(`the example at line ${example.line} type-checks and runs`, async () => {
        vi.spyOn(console, 'log').mockImplementation(() => {});
        vi.spyOn(console, 'assert').mockImplementation((holds) => expect(holds).toBeTruthy());
        expect(workshop.typeErrors(example)).toEqual([]);
        await workshop.run(example);
      });
    }
  });
}

describe('the checks of the manual', () => {
  test('find its examples', () => {
    expect(pages.flatMap((page) => page.examples)).not.toEqual([]);
  });

  test('name the line of a type error', () => {
    expect(workshop.typeErrors(mistyped!)).toEqual([expect.stringMatching(/^planted\.md:3: Argument of type/)]);
  });

  test('name the line of a throw in a continued block', async () => {
    await expect(workshop.run(throwing!)).rejects.toThrow('planted.md:10: Error: only 5 mana');
  });

  test('refuse a TypeScript block that would escape them', () => {
    expect(() => findExamples('planted.md', block('typescript', '1;'))).toThrow('planted.md:1: open the block');
  });

  test('name a link that the installed package could not follow, and a source file that has gone', () => {
    const text = '[a](examples/duel) [b](src/index.ts) `src/unreal/index.ts` `src/unreal/gone.ts`';
    expect(findBrokenLinks('planted.md', text)).toEqual([expect.stringContaining('src/index.ts leaves the package')]);
    expect(findStalePaths('planted.md', text)).toEqual(['planted.md:1: there is no file src/unreal/gone.ts.']);
  });

  test('name a link to a missing file or heading', () => {
    expect(findBrokenLinks('planted.md', '[a](package.json)\n[b](gone.md) [c](docs/unreal-files.md#gone)')).toEqual([
      'planted.md:2: the link to gone.md leads nowhere.',
      'planted.md:2: the link to docs/unreal-files.md#gone leads nowhere.',
    ]);
  });
});
