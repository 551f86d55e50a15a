import { expect, test } from 'vitest';
import { parseDefinitions } from 'xstate-abilities';
import { parse } from 'yaml';
import { runOn } from '../cli/data-folder.js';

const rules = 'attributes: { stats: { health: 100 } }\nabilities: [{ id: smash, activate: [commit, end] }]\n';
const scenario = (fighter: string, more = '') => `scenario:
  rules: rules.yaml
  out: source.health <= 0
  fighters:
    - { id: brute, attributes: [stats], abilities: [smash], priority: [smash] }
    - ${fighter}
  ${more}`;
const check = (text: string) => runOn({ 'duel.yaml': text, 'rules.yaml': rules }, 'check @duel.yaml');

test('parseDefinitions accepts a scenario before the rules that it names, and it defines nothing', () => {
  const { all } = parseDefinitions([parse(scenario('{ id: dummy }')), parse(rules)]);
  expect(all.map(({ id }) => id)).toEqual(['stats', 'smash']);
});

test.each([
  ['{ id: a, priority: [smsh] }', '6:27', 'Did you mean "smash"?'],
  ['{ id: a, abilities: [{ ability: smash, levle: 2 }] }', '6:46', 'Did you mean "level"?'],
  ['{ id: a, overrides: { helth: 5 } }', '6:29', 'Did you mean "health"?'],
  ['{ id: a, priority: [{ ability: smash, if: target.helth > 0 }] }', '6:49', 'Did you mean "health"?'],
  ['{ id: brute }', '6:13', "is another fighter's id"],
  ['{ id: a, team: brute }', '5:5', 'at least two teams'],
])('check follows a scenario to its rules, and places the mistake in %s', async (fighter, place, advice) => {
  const { errors, places } = await check(scenario(fighter));
  expect([errors, places]).toEqual([[expect.stringContaining(advice)], [`duel.yaml:${place}`]]);
});

test('too many runs are refused', async () => {
  expect((await check(scenario('{ id: a }', 'runs: 1e9'))).errors).toEqual([
    expect.stringMatching(/^duel.yaml:7:9: Scenario: runs must be a whole number from 1 to 1000000/),
  ]);
});

test('missing rules are one mistake, and not one for each name', async () => {
  expect((await check(scenario('{ id: a }').replace('rules.yaml', 'rule.yaml'))).errors).toEqual([
    expect.stringMatching(/^duel.yaml:2:10: Scenario: rules names .*, which does not exist\.$/),
  ]);
});
