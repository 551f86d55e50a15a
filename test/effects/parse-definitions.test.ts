import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { createWorld, defineAbility, defineEffect, parseDefinitions } from 'xstate-abilities';

const root = new URL('../../', import.meta.url);
const read = (path: string) => readFileSync(new URL(path, root), 'utf8');
const schema = JSON.parse(read('schema/definitions.schema.json'));
const known = { abilities: [defineAbility({ id: 'dash' })], effects: [defineEffect({ id: 'spark' })] };

function errorOf(content: unknown) {
  try {
    parseDefinitions(content as object, known);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

describe('parseDefinitions', () => {
  test('effects name each other in any order, and abilities and effects from code', () => {
    const file = {
      attributes: { vitals: { health: { base: 100, min: 0 } } },
      effects: [
        {
          id: 'fuse',
          duration: 10,
          grantedAbilities: [{ ability: 'dash' }],
          followOn: { expired: ['blast', 'spark'] },
          immunities: [{ effect: 'fuse' }],
        },
        {
          id: 'blast',
          modifiers: [
            {
              attribute: 'health',
              op: 'add',
              magnitude: {
                curve: {
                  keys: [
                    [1, -10],
                    [3, -30],
                  ],
                },
              },
            },
          ],
        },
      ],
    };
    const { attributes, effects } = parseDefinitions(`\uFEFF${JSON.stringify(file)}`, known);
    expect([attributes.vitals!.id, Object.keys(effects)]).toEqual(['vitals', ['fuse', 'blast']]);
    const asc = createWorld().createAsc({ attributes: [attributes.vitals!] });
    asc.applyEffect(effects.fuse!, { level: 2 });
    expect([asc.applyEffect(effects.fuse!).reason, asc.canActivateAbility(known.abilities[0]!)]).toEqual([
      'immune',
      true,
    ]);
    const applied: unknown[] = [];
    asc.on('effect.applied', ({ effect }) => applied.push(effect));
    asc.world.tick(10);
    expect([asc.getAttribute('health'), applied]).toEqual([80, [effects.blast, known.effects[0]]]);
  });

  const then = (id: string, next: string) => ({ id, followOn: { applied: [next] } });
  test.each([
    [
      { effects: [then('a', 'sparc')] },
      'Effect "a": followOn.applied[0] names the unknown id "sparc". Did you mean "spark"?',
    ],
    [
      { effects: [{ id: 'a', grantedAbilities: [{ ability: 'teleport' }] }] },
      'Pass its definition in the option "abilities".',
    ],
    [
      { effects: [{ id: 'a', removeEffects: [{ effect: 'sparc' }] }] },
      'removeEffects[0].effect names the unknown id "sparc".',
    ],
    [{ effects: [then('a', 'b'), then('b', 'c'), then('c', 'b')] }, 'in a cycle: b → c → b.'],
    [{ effects: [{ id: 'a' }, { id: 'a' }] }, 'Effect "a": two different definitions have this id.'],
    [{ effects: [{ id: 'spark' }] }, 'Effect "spark": two different definitions have this id.'],
    [{ effects: [{ id: 'a' }, {}] }, 'parseDefinitions, effects[1]: id must be a non-empty string, not undefined.'],
    [
      { effects: [{ id: 'a', canApply: () => true }] },
      'file.effects[0].canApply is a function, which JSON cannot hold.',
    ],
    [{ efects: [] }, 'unknown option "efects". Did you mean "effects"?'],
    ['{', 'parseDefinitions: the text is not JSON.'],
  ])('%j is refused', (content, message) => {
    expect(errorOf(content)).toContain(message);
  });

  test.each([{ peroid: 1 }, { period: 1 }, { modifiers: [{ attribute: 'x', op: 'ad', magnitude: 1 }] }])(
    '%j gives the error that code gets',
    (fields) => {
      const config = { id: 'a', ...fields };
      expect(() => defineEffect(config as never)).toThrow(new Error(errorOf({ effects: [config] })));
    },
  );
});

describe('the schema', () => {
  const validate = new Ajv({ inlineRefs: false, code: { optimize: false } }).compile(schema);
  const curve = { keys: [[1, 2]], interpolation: 'cubic' };
  const query = { any: ['A', { all: ['B'] }], all: [], none: ['C'], exact: true };
  const needs = { require: ['A'] };
  const magnitudes = [
    1,
    { attribute: 'x', from: 'target', snapshot: true, read: 'base', coefficient: 1, preAdd: 1, postAdd: 1, curve },
    { setByCaller: 'n', coefficient: 1 },
    { curve, coefficient: 1 },
  ];
  const lastingFields = {
    period: 2,
    grantedTags: ['Held'],
    grantedAbilities: [{ ability: 'dash', level: 1, inputId: 1, removal: 'keep' }],
    blockAbilitiesWithTags: ['A'],
    ongoingRequirements: { require: ['A'], ignore: ['B'], query },
    immunities: [
      { effect: 'spark', tags: ['A'], grantedTags: { any: [] }, sourceTags: [], source: 's', attribute: 'x' },
    ],
    followOn: { applied: ['spark'], expired: ['spark'], removed: ['spark'] },
    stacking: {
      by: 'source',
      limit: 2,
      duration: 'extend',
      period: 'never',
      expiration: 'refresh',
      scale: false,
      overflow: { effects: ['spark'], deny: true, clear: true },
    },
    executeOnApplication: true,
    periodInhibition: 'reset',
    conditionalEffects: [{ effect: 'spark', sourceRequirements: needs }],
  };
  const otherFields = {
    tags: ['A.b c'],
    modifiers: magnitudes.map((magnitude) => ({
      attribute: 'x',
      op: 'add',
      magnitude,
      channel: 1,
      sourceRequirements: needs,
      targetRequirements: needs,
    })),
    cancelAbilitiesWithTags: ['A'],
    applicationRequirements: needs,
    removalRequirements: needs,
    chance: 0.5,
    removeEffects: [{}],
    cues: ['gameplayCue.A'],
  };
  const full = {
    $schema: 'schema.json',
    attributes: {
      set: { x: { base: 1, min: 'y', max: 9, filter: 'strongestPenalty', meta: true, replication: 'owner' }, y: 0 },
    },
    effects: [{ id: 'all', duration: 5, ...lastingFields, ...otherFields }],
  };

  type Path = string[];
  const at = (path: Path, value: any = full) => path.reduce((inner, key) => inner[key], value);
  const pathsIn = (value: unknown): Path[] =>
    typeof value === 'object'
      ? Object.entries(value!).flatMap(([key, inner]) => [[key], ...pathsIn(inner).map((path) => [key, ...path])])
      : [];
  function changed(path: Path, value: unknown) {
    const copy = JSON.parse(JSON.stringify(full));
    at(path.slice(0, -1), copy)[path.at(-1)!] = value;
    return JSON.parse(JSON.stringify(copy));
  }
  const shapes = [schema, ...Object.values<any>(schema.definitions)].filter((each) => each.properties);

  test('it accepts and refuses what the code does', () => {
    const choices = [...JSON.stringify(schema).matchAll(/"enum":(\[.*?\])/g)].flatMap((match) => JSON.parse(match[1]!));
    const values = [
      undefined,
      null,
      true,
      false,
      0,
      -1,
      1.5,
      '',
      'A',
      'A..B',
      ' A',
      'A. .B',
      'A,B',
      'GameplayCueX',
      [],
      [1],
      {},
      { extra: 1 },
    ];
    const corpus = [
      full,
      ...pathsIn(full).flatMap((path) =>
        [...values, ...(choices.includes(at(path)) ? choices : [])].map((value) => changed(path, value)),
      ),
      ...Object.entries(lastingFields).flatMap(([key, value]) =>
        [undefined, 5, 'infinite', magnitudes[2]].map((duration) =>
          changed(['effects'], [{ id: 'a', duration, [key]: value }]),
        ),
      ),
    ];
    // These compare one value with another, which a schema cannot.
    const beyondSchema = /unknown id|is above max|switch itself off|removalRequirements needs a tag/;
    const verdicts = corpus.map((file) => ({ file, error: errorOf(file), valid: validate(file) }));
    expect(
      verdicts.filter(({ error, valid }) => valid !== !error && !(valid && beyondSchema.test(error!))).slice(0, 1),
    ).toEqual([]);
    expect(verdicts[0]!.valid).toBe(true);
    expect(verdicts.filter(({ valid }) => !valid).length).toBeGreaterThan(1000);
  });

  test('it lists the fields that the code knows, apart from functions, and describes each', () => {
    const source = ['src/api/', 'src/effects/attributes/', 'src/effects/definition/', 'src/tags/'].flatMap((folder) =>
      readdirSync(new URL(folder, root)).map((file) => read(folder + file)),
    );
    const declared = source.flatMap((text) => [...text.matchAll(/readonly (\w+)\??:/g)].map((match) => match[1]!));
    const functions = /^(executions|canApply|calculate|captures|(before|after)[A-Z].*)$/;
    const candidates = [...new Set([...declared, ...shapes.flatMap((each) => Object.keys(each.properties))])].filter(
      (name) => !functions.test(name),
    );
    const places = [[], ...pathsIn(full)].filter(
      (path) => at(path).constructor === Object && !(path[0] === 'attributes' && path.length < 3),
    );
    // One place for each kind of object is enough.
    const kinds = new Map(places.map((path) => [Object.keys(at(path)).join(), path]));
    const inCode = [...kinds.values()].map((path) =>
      candidates.filter(
        (name) => name in at(path) || !errorOf(changed([...path, name], null))?.includes('unknown option'),
      ),
    );
    // The field "attribute" turns a curve magnitude into an attribute-based one.
    const listed = (names: string[]) =>
      names
        .sort()
        .join()
        .replace(/^attribute,coefficient,curve$/, 'coefficient,curve');
    const inSchema = shapes.map((each) => listed(Object.keys(each.properties).filter((name) => !functions.test(name))));
    expect(inSchema).toEqual(expect.arrayContaining(inCode.map(listed)));
    expect(
      shapes.flatMap((each) => Object.values<any>(each.properties)).filter(({ description }) => !description),
    ).toEqual([]);
  });
});
