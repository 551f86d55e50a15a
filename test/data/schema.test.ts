import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import * as gas from 'xstate-abilities';
import { parse } from 'yaml';
import { builtInActions } from '../../src/data/actions/action-list.js';
import { fileSchema } from '../../src/data/definitions/file.js';
import { mistakesOf } from './game.js';

const root = new URL('../../', import.meta.url);
const read = (path: string) => readFileSync(new URL(path, root), 'utf8');
const schema = JSON.parse(read('schema/definitions.schema.json'));
const validate = new Ajv({ inlineRefs: false, code: { optimize: false } }).compile(schema);

test('the schema is current. To rewrite it: npx tsx scripts/write-schema.ts', () => {
  expect(JSON.stringify(schema) === JSON.stringify(fileSchema())).toBe(true);
});

test('it accepts every mechanic', () => {
  const files = readdirSync(new URL('examples/mechanics/', root)).filter((name) => name.endsWith('.yaml'));
  expect(files.length).toBeGreaterThan(24);
  expect(files.filter((name) => !validate(parse(read(`examples/mechanics/${name}`))))).toEqual([]);
});

test.each([
  'activate: { type: applyEffect, params: { efect: hurt } }',
  'activate: { if: level, than: commit }',
  'machine: { invoke: { src: waitDelay, input: { ms: -1 } } }',
  'machine: { initial: a, states: { a: { type: last } } }',
  'machine: { invoke: { src: waitTargetData, input: { targeter: { type: cone, range: 5 } } } }',
  'cost: { mana: lots }',
])('it refuses what the loader does, deep inside an ability: %s', (field) => {
  const yaml = `abilities: [{ id: a, ${field} }]`;
  expect([validate(parse(yaml)), mistakesOf(yaml).length > 0]).toEqual([false, true]);
});

test('it offers every task and targeter that is exported, and the manual lists every action', () => {
  const offered = new Set(
    [...JSON.stringify(schema).matchAll(/"const":"(\w+)","description"/g)].map(([, name]) => name),
  );
  const exported = Object.entries(gas).filter(([, value]) => 'task' in value || 'definition' in value);
  expect(exported.length).toBeGreaterThan(30);
  expect(exported.map(([name]) => name).filter((name) => !offered.has(name))).toEqual([]);
  const manual = read('docs/data.md');
  expect(Object.keys(builtInActions).filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

test("the manual's YAML loads, and passes the schema", () => {
  const blocks = [...read('docs/data.md').matchAll(/```yaml\n(.*?)```/gs)].map(([, yaml]) => yaml!);
  expect(blocks.map((yaml) => [mistakesOf(yaml, { attributes: [] }), validate(parse(yaml))])).toEqual([
    [[], true],
    [[], true],
  ]);
});
