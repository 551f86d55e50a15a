import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import * as core from 'xstate-abilities';
import { generateReference, referencePath, type Callable } from '../../scripts/api-reference.js';
import { readPage, type Example } from './pages.js';
import { createWorkshop } from './workshop.js';

const { page, undocumented, callables } = await generateReference();
const planted = await generateReference({ planted: fileURLToPath(new URL('api-planted.ts', import.meta.url)) });

test('the API reference is current', () => {
  expect(readFileSync(referencePath, 'utf8'), 'Run: npx tsx scripts/api-reference.ts').toBe(page);
});

test('every export has a doc comment', () => {
  expect(undocumented).toEqual([]);
});

test('every value of the main entry point has a heading', () => {
  expect(Object.keys(core).filter((name) => !page.includes(`\n#### ${name}\n`))).toEqual([]);
});

test('an export with no doc comment is named, and a type that is only mentioned is described', () => {
  expect(planted.undocumented).toEqual(['planted: Bare']);
  expect(planted.page).toContain('#### documented\n\nHas a comment.\n\n`documented(options?: Hidden): number`\n');
  expect(planted.page).toContain('#### Hidden\n\n- `delay?: number` — In milliseconds.\n');
});

describe('the layout', () => {
  /** The paragraphs and bullets that show more than about four lines of text. */
  const findWalls = (text: string): string[] =>
    text
      .replace(/^ *```ts\n[^]*?```$/gm, '')
      .split(/\n\n|\n(?=- )/)
      .map((paragraph) => paragraph.replace(/\]\(#[^)]*\)|[`[]/g, '').replace(/\s+/g, ' '))
      .filter((paragraph) => paragraph.length > 400);

  test('has no line of more than 130 columns', () => {
    expect(page.split('\n').filter((line) => line.length > 130)).toEqual([]);
  });

  test('has no paragraph or bullet of more than 400 characters, however it is wrapped', () => {
    expect(findWalls(page), 'Shorten the doc comment, or split it with an empty line.').toEqual([]);
    expect(findWalls(`Short.\n\n- One\n- ${'word word\n  '.repeat(41)}\n- Three`)).toHaveLength(1);
  });

  test('gives each choice of a long union a line', () => {
    expect(planted.page).toContain("```ts\nLong =\n  | 'the first of several choices'\n  | 'the second of");
  });
});

describe('the examples', () => {
  const given = [
    ...readPage('test/docs/api-prelude.ts').matchAll(/^export (?:declare const (\w+)|(type )?\{ (.*) \})/gm),
  ]
    .flatMap(([, name, type = '', names]) => name ?? names!.split(', ').map((each) => type + each))
    .join(', ');

  /** An example as a module, in which its lines keep their numbers. The braces let it declare a name that is given. */
  function moduleOf({ name, isTask, example }: Callable): Example {
    const imports = [...callables, ...planted.callables]
      .filter((other) => other.name === 'setupAbility' || new RegExp(`\\b${other.name}\\b`).test(example))
      .map(({ name, entryPoint }) => {
        return `import { ${name} } from '${entryPoint === 'planted' ? '../../test/docs/api-planted.js' : entryPoint}';`;
      });
    const body = isTask
      ? `setupAbility({ actors: { ${name} } }).createMachine({ initial: 'it', states: { it: { ${example}\n} } });`
      : example;
    const code = `import { ${given} } from '../../test/docs/api-prelude.js'; ${imports.join(' ')} { ${body}\n}`;
    return { page: name, line: 1, code };
  }

  const real = callables.map(moduleOf);
  const faulty = planted.callables.map(moduleOf);
  let workshop: ReturnType<typeof createWorkshop>;
  beforeAll(() => void (workshop = createWorkshop([...real, ...faulty])));
  afterAll(() => workshop.remove());

  const findLacking = (all: readonly Callable[]): string[] =>
    all
      .filter(({ name, example }) => !example.includes(name) || example.split('\n').length > 6)
      .map(({ name }) => name);

  test('are asked of every value of the main entry point but its error class', () => {
    const asked = callables.filter(({ entryPoint }) => entryPoint === 'xstate-abilities').map(({ name }) => name);
    expect(Object.keys(core).filter((name) => !asked.includes(name))).toEqual(['DefinitionsError']);
  });

  test('show each function, task and targeter in use, in one to six lines', () => {
    expect(findLacking(callables), 'Give each of these an @example in its doc comment.').toEqual([]);
  });

  test('are on the page as they are written', () => {
    expect(callables.filter(({ example }) => !page.includes('```ts\n' + example + '\n```'))).toEqual([]);
    expect(planted.page).toContain("Example:\n\n```ts\nconst delay = 'soon';\nmistyped(delay);\n```\n");
  });

  test('type-check', () => {
    expect(real.flatMap((example) => workshop.typeErrors(example))).toEqual([]);
  });

  test('are refused when one is missing, passes the wrong type, or gives a task the wrong input', () => {
    expect(findLacking(planted.callables)).toEqual(['documented']);
    expect(faulty.flatMap((example) => workshop.typeErrors(example))).toEqual([
      expect.stringMatching(/^misspelt:1: [^]*'time'/),
      expect.stringMatching(/^mistyped:2: Argument of type 'string'/),
    ]);
  });
});
