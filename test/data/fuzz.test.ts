import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DefinitionsError, parseDefinitions } from 'xstate-abilities';
import { parse } from 'yaml';

const folder = new URL('../../examples/mechanics/', import.meta.url);
const files = Object.fromEntries(
  readdirSync(folder)
    .filter((name) => name.endsWith('.yaml'))
    .map((name) => [name, parse(readFileSync(new URL(name, folder), 'utf8'))]),
);
const { 'common.yaml': common, ...mechanics } = files;
const RUNS = Number(process.env.FUZZ_RUNS ?? 1500);

/** Every object and list in a value, with each of its keys. */
const placesIn = (value: any): [holder: any, key: string][] =>
  typeof value === 'object' && value !== null
    ? Object.keys(value).flatMap((key) => [[value, key] as [any, string], ...placesIn(value[key])])
    : [];
const everything = placesIn(files);
const odd = ['__proto__', 'constructor', '', '=', '.', '#', '*', '=context', '=1 +', 'formula', 'if', 'then', '0'];
const keys = fc.constantFrom(...new Set(everything.map(([, key]) => key)), ...odd);
const values = fc.oneof(
  fc.constantFrom(...everything.map(([holder, key]) => holder[key])),
  fc.constantFrom(...odd, null, true, -1, 0, 1e308, [], {}, [[]], [null], [{}]),
  fc.jsonValue({ maxDepth: 2 }),
);
const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom('set', 'add', 'delete'), keys, values), {
  minLength: 1,
  maxLength: 3,
});

/** True if it loads. What it throws must be mistakes in plain words, and no fault of the loader's own. */
function loads(content: object): boolean {
  try {
    return parseDefinitions(content, { attributes: [] }).all.every(Boolean) || expect.unreachable();
  } catch (error) {
    expect(error).toBeInstanceOf(DefinitionsError);
    for (const { message } of (error as DefinitionsError).mistakes) {
      expect(message).toMatch(
        /^(parseDefinitions|defineAttributes|Ability|Attribute|Effect|Projectile|Targeter)\b.*: ./s,
      );
      expect(message).not.toMatch(
        /Cannot (read|convert|destructure|use)|is not (a function|iterable)|call stack|\[object/,
      );
    }
    return false;
  }
}

test('any edit of a mechanic gives definitions or mistakes', () => {
  let loaded = 0;
  fc.assert(
    fc.property(fc.constantFrom(...Object.values(mechanics)), edits, (mechanic, changes) => {
      const content = structuredClone([common, mechanic]);
      const places = placesIn(content[1]);
      for (const [where, how, key, value] of changes) {
        const [holder, old] = places[where % places.length]!;
        if (how === 'delete') delete holder[old];
        else if (how === 'set' || !Array.isArray(holder))
          Object.defineProperty(holder, how === 'set' ? old : key, {
            value: structuredClone(value),
            enumerable: true,
            configurable: true,
          });
      }
      if (loads(content)) loaded++;
    }),
    { seed: 1, numRuns: RUNS },
  );
  expect(loaded / RUNS).toBeGreaterThan(0.03);
  expect(loaded / RUNS).toBeLessThan(0.5);
});

test('the deepest nesting that JSON may have gives definitions or mistakes', () => {
  const nest = (times: number, wrap: (inner: unknown) => unknown, core: unknown): unknown =>
    times === 0 ? core : wrap(nest(times - 1, wrap, core));
  const bodies = (depth: number) => [
    { activate: nest(depth, (then) => ({ if: 'level', then }), 'commit') },
    { machine: nest(depth / 2, (a) => ({ initial: 'a', states: { a } }), {}) },
    { machine: { context: { a: nest(depth, (a) => [a], '=level') } } },
  ];
  const outcomes = (depth: number) => bodies(depth).map((body) => loads({ abilities: [{ id: 'a', ...body }] }));
  expect([outcomes(500), outcomes(600)]).toEqual([
    [true, true, true],
    [false, false, false],
  ]);
});
