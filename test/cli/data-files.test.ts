import { expect, test } from 'vitest';
import { runOn } from './data-folder.js';

const vitals = 'attributes: { vitals: { health: 100 } }\n';
const errorsOf = async (text: string) => (await runOn({ 'a.yaml': text })).errors;

test('the YAML, JSON and CSV files of a folder name each other, and the rest of a project is passed over', async () => {
  const result = await runOn(
    {
      'a.yaml': `\uFEFF# Mine\r\nabilities:\r\n  - { id: jab, activate: [commit, { type: applyEffect, params: { effect: hit } }, end] }`,
      'more/b.json': `{\n\t// A "remark"\n\t"effects": [{ "id": "hit", /* too */ "modifiers": [{ "attribute": "health", "op": "add", "magnitude": "curve('Hit')" },] }],\n}`,
      'c.yml': Buffer.from(`\uFEFF${vitals}`, 'utf16le'),
      'curves.csv': '---,1,5\nHit,-10,-20\n',
      'empty.yaml': '# Nothing yet\n',
      'package.json': '{ "name": "game" }',
      'node_modules/x/y.json': '[]',
    },
    'check @ @a.yaml',
  );
  expect(result).toMatchObject({ code: 0, errors: [], out: expect.stringMatching(/^No mistakes. Explored 1 ability/) });
});

test('all mistakes come at once in file order, each at its value, its key or the nearest thing that exists', async () => {
  const { code, places, errors } = await runOn({
    'a.yaml': 'abilities:\n  - id: jab\n    cooldwn: 5\n    cost: { health: level + }\n',
    'b.yaml': `${vitals}effects:\n  - id: hit\n    modifiers:\n      - { attribute: helth, op: add, magnitude: 1 }\n      - { attribute: health, magnitude: 1 }\n`,
    'c.csv': '---,1,5\nHit,1,x\n',
  });
  expect([code, places]).toEqual([1, ['a.yaml:3:5', 'a.yaml:4:21', 'b.yaml:5:22', 'b.yaml:6:9', 'c.csv:2:3']]);
  expect(errors[2]).toContain('Did you mean "health"?');
});

test('a mistake that comes through an alias or a merge is placed where it is written', async () => {
  const { places } = await runOn({
    'a.yaml':
      'abilities:\n  - &base { id: a, cooldown: true, tags: &tags [5] }\n  - { <<: *base, id: b, tags: [] }\n  - { id: c, tags: *tags }\n',
  });
  expect(places).toEqual(['a.yaml:2:30', 'a.yaml:2:30', 'a.yaml:2:49', 'a.yaml:2:49']);
});

test('a broken file hides no mistake of another, and what it defines is not called unknown', async () => {
  const { places } = await runOn({
    'a.yaml': 'attributes: { vitals: { health: "100 } }',
    'b.yaml': 'abilities:\n  - { id: a, cost: { health: 1 }, cooldown: source.health }\n  - { id: b, cooldown: true }',
  });
  expect(places).toEqual(['a.yaml:1:41', 'b.yaml:3:24']);
});

test.each([
  '{ id: a, cooldown: min(1, 2) }',
  '{ id: a, cooldown: rank(1, 2, 2, 3) }',
  '{ id: a, cooldown: level > 1 ? 2 : 3 }',
  '{ id: a, canActivate: !level }',
  'id: a\n    cooldown: level > 1 ? 2 : 3',
  'id: a\n    canActivate: !level',
  'id: a\n    canActivate: ! level',
  'id: a\n    canActivate: !!level',
  "id: a\n    canActivate: !hasTag(source, 'X') && level > 1",
])('a formula that YAML misreads gets one message, which says to quote it: %s', async (ability) => {
  const line = 1 + ability.split('\n').length;
  expect(await errorsOf(`abilities:\n  - ${ability}\n`)).toEqual([
    expect.stringMatching(`^a.yaml:${line}:\\d+: YAML .* Put the formula in double quotes.$`),
  ]);
});

test.each([
  ['effects: []\neffects: []', '2:1: The key "effects" comes twice.'],
  ['attributes: { 1: {}, "1": {} }', '1:22: The key "1" comes twice.'],
  ['effects: [{ id: a, meta: { text: Hits, then heals } }]', '1:40: "then heals" has no value.'],
  ['studio: {{damage}}', '1:10: A key must be plain text.'],
  ['studio: *x', '1:9: No anchor &x'],
  ['studio: &x [*x]', '1:13: The alias *x is inside its own anchor.'],
  ['studio: { <<: 5 }', '1:11: "<<" needs a map'],
  ['studio: .inf', '1:9: This number is not finite.'],
  ['studio:\n\ta: 1', '2:1: This line is indented with a tab.'],
  ['studio:\u00a01\neffects: []', '1:1: This line has a no-break space.'],
  ['effects: []\n```', '2:1: This is a fence of Markdown.'],
  ['- id: a', '1:1: A data file must be a map'],
  ['effects: []\n---\neffects: []', '2:1: A second document'],
])('what is wrong with the text %j is named', async (text, message) => {
  expect(await errorsOf(text)).toEqual([expect.stringContaining(`a.yaml:${message}`)]);
});

test('a file past a limit is refused', async () => {
  const doubling = Array.from({ length: 40 }, (_, i) => `k${i + 1}: &k${i + 1} [*k${i}, *k${i}]`).join('\n');
  expect(await errorsOf(`k0: &k0 1\n${doubling}`)).toEqual([expect.stringContaining('more than 1000000 values')]);
  expect(await errorsOf(`a: ${'['.repeat(300)}${']'.repeat(300)}`)).toEqual([expect.stringContaining('256 deep')]);
  expect(await errorsOf('#'.repeat(2 ** 21 + 1))).toEqual(['a.yaml:1:1: The file is larger than 2 MB. Split it.']);
});

test('a missing file, a file of another kind and a curve that comes twice are named', async () => {
  const table = '---,1,2\nHit,1,2\n';
  const { errors } = await runOn(
    { 'a.txt': '', 'b.csv': table, 'c.csv': table },
    'check @no.yaml @a.txt @b.csv @c.csv',
  );
  expect(errors).toEqual([
    'no.yaml:1:1: no such file or directory',
    'a.txt:1:1: This is not a .yaml, .yml, .json, .jsonc or .csv file.',
    'c.csv:2:1: The row "Hit" has another curve\'s id. Give each its own.',
  ]);
});

test('diagram draws data files, with formulas as escaped text', async () => {
  const text = `abilities:
  - id: jab
    machine:
      initial: a
      states:
        a: { entry: { if: level > 2, then: commit }, after: { 100 * level: { target: b, guard: =source.health < 5 } } }
        b: { type: final }`;
  const { out } = await runOn({ 'a.yaml': text }, 'diagram @a.yaml');
  expect(out).toContain('entry / if level #62; 2');
  expect(out).toContain('after 100 #42; level #91;source.health #60; 5#93;');
  expect((await runOn({ 'a.yaml': text }, 'diagram @ -o @a.yaml')).code).toBe(2);
});
