import { expect, test } from 'vitest';
import { runOn } from './data-folder.js';

const ability = (states: string, fields = '') => ({
  'a.yaml': `attributes: { vitals: { rage: 0 } }
abilities:
  - { id: fine, activate: [commit, end] }
  - { id: slam, ${fields} machine: { initial: a, states: { ${states} } } }`,
});
const deadEnd = 'a: { entry: commit, after: { 400: b } }, b: {}';
const leaky = `a: { entry: [commit, { type: addTag, params: { tag: Busy } }], after: { 400: b } },
      b: { type: final, entry: { type: removeTag, params: { tag: Busy } } }`;

test('a dead end is reported at its ability, with the steps in words', async () => {
  expect(await runOn(ability(deadEnd))).toMatchObject({
    code: 1,
    errors: [
      'a.yaml:4:11: Ability "slam" on ASC "caster" is stuck in "b": only a cancel from outside can end it. To see it: press its button, then wait 400 ms.',
    ],
  });
});

test('a tag that a cancel leaves behind is a leak, unless it is meant to last', async () => {
  expect((await runOn(ability(leaky))).errors).toEqual([
    expect.stringMatching(/left the loose tag "Busy".* press its button, then cancel "slam" on caster\.$/),
  ]);
  expect((await runOn(ability(leaky), 'check @ --lasting Busy')).code).toBe(0);
});

test('a passive, what an effect grants and what is named as endless may run for ever', async () => {
  const granting = 'effects: [{ id: form, duration: 5, grantedAbilities: [{ ability: slam }] }]';
  expect(await runOn(ability(deadEnd, 'activationPolicy: onSpawn,'))).toMatchObject({ code: 0, errors: [] });
  expect(await runOn({ ...ability(deadEnd), 'b.yaml': granting })).toMatchObject({ code: 0, errors: [] });
  expect(await runOn(ability(deadEnd), 'check @ --endless slam')).toMatchObject({ code: 0, errors: [] });
});

test('an ability is explored though the caster lacks its cost and tags, and one that cannot start gets a warning', async () => {
  const needy = await runOn(ability(deadEnd, 'cost: { rage: 5 }, activationRequiredTags: [Angry],'));
  expect(needy.errors).toEqual([expect.stringContaining('is stuck in "b"')]);
  expect(await runOn(ability(deadEnd, 'canActivate: level > 3,'))).toMatchObject({
    code: 0,
    errors: ['warning: a.yaml:4:11: Ability "slam" never started in the sandbox, so it was not explored.'],
  });
});

test('a formula that fails in play is reported with the event that led to it', async () => {
  const states = 'a: { entry: commit, after: { 1 / source.rage: b } }, b: { type: final }';
  expect((await runOn(ability(states, 'triggers: [{ tag: Hit }],'))).errors).toEqual([
    expect.stringMatching(/1 \/ source.rage.* To see it: send caster the gameplay event "Hit"\.$/),
  ]);
});

test('--known gives data what a module exports', async () => {
  const files = {
    'a.yaml': 'abilities: [{ id: a, cooldown: twice(5), activate: [commit, end] }]',
    'known.mjs': 'export const known = { functions: { twice: (x) => 2 * x } };',
    'other.mjs': 'export const answer = 42;',
  };
  expect((await runOn(files)).errors).toEqual([expect.stringContaining('Unknown function "twice"')]);
  expect((await runOn(files, 'check @ --known @known.mjs')).code).toBe(0);
  expect((await runOn(files, 'check @ -k @other.mjs')).errors).toEqual(['other.mjs: it has no export named "known"']);
});

test.each(['check', 'check @ --max-states 0', 'check @ --lasting A..B', 'check @ --endless slum'])(
  '"%s" is a wrong command line',
  async (line) => expect((await runOn(ability(deadEnd), line)).code).toBe(2),
);

test('--network finds a commit after a timer, and tells the steps in words', async () => {
  const late = ability('a: { after: { 400: b } }, b: { type: final, entry: commit }', 'cooldown: 1000,');
  expect((await runOn(late, 'check @ --max-states 8')).code).toBe(0);
  expect((await runOn(late, 'check @ --network --max-states 8')).errors).toEqual([
    expect.stringMatching(
      /^a\.yaml:4:11: .*always mispredicted.*waitNetSync.* press its button \(client\), then wait 50 ms, then let all messages arrive, /,
    ),
  ]);
});

test("a description's braces get a warning if they look meant for a number", async () => {
  const description = '{b}{damage}{/b} {damge} {cooldown / 1000} {values.damage} {colour=red}';
  const fields = `meta: { description: '${description}' }, values: { damage: 5 },`;
  const start = 'warning: a.yaml:4:11: The description of "slam" would show';
  const alone = 'as it is. Braces hold a name alone: work the number out in "values".';
  expect(await runOn(ability('a: { type: final }', fields))).toMatchObject({
    code: 0,
    errors: [
      `${start} {damge} as it is. Did you mean "damage"?`,
      `${start} {cooldown / 1000} ${alone}`,
      `${start} {values.damage} ${alone}`,
    ],
  });
});
