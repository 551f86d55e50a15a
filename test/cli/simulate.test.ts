import { PassThrough } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { run } from '../../src/cli/run.js';
import { PairedDifferences } from '../../src/cli/simulate/paired-differences.js';
import type { Result } from '../../src/cli/simulate/results.js';
import { Random } from '../../src/kernel/random.js';
import { runOn } from './data-folder.js';
import { duel, duelRules } from './duel-files.js';

type Files = Record<string, string>;
const simulate = (line: string, files: Files = {}) =>
  runOn({ 'duel.yaml': duel, 'rules.yaml': duelRules(), ...files }, `simulate @duel.yaml --workers 1 ${line}`.trim());

async function resultOf(line: string, files?: Files): Promise<Result> {
  const { out, errors } = await simulate(`${line} --json`, files);
  expect(errors).toEqual([]);
  return JSON.parse(out);
}

test('a fight of teams, levels, sets, effects and conditions ends as it does on paper', async () => {
  const rules = `attributes: { stats: { maxHealth: 100, health: { base: 100, max: maxHealth } } }
effects:
  - { id: hit, modifiers: [{ attribute: health, op: add, magnitude: -10 * level }] }
  - { id: burn, duration: 2000, period: 1000, modifiers: [{ attribute: health, op: add, magnitude: -level }] }
abilities: [{ id: jab, cooldown: 1000, activate: [commit, { type: applyEffect, params: { effect: hit, to: =target } }, end] }]
abilitySets: [{ id: kit, attributes: [stats], abilities: [{ ability: jab }] }]
scenario:
  out: source.health <= 0
  fighters:
    - { id: a, team: red, attributes: [stats], abilities: [{ ability: jab, level: 3 }], priority: [jab] }
    - { id: b, team: red, abilitySets: [kit], priority: [{ ability: jab, if: target.health == 155 }] }
    - { id: ogre, attributes: [stats], overrides: { health: 185, maxHealth: 200 }, effects: [{ effect: burn, level: 15 }] }`;
  // The ogre's 185 is 145 after the first two jabs, 100 at 1 s, 55 at 2 s, 25 at 3 s and -5 at 4 s.
  expect((await simulate('--runs 2', { 'duel.yaml': rules })).out).toMatchInlineSnapshot(`
    "2 fights, from the seed 0.

    Outcome
                           Mean      95% interval
      ogre wins            0.0%     0.0% to 65.8%
      red wins           100.0%   34.2% to 100.0%
      draws                0.0%     0.0% to 65.8%
      length of a fight  4.00 s  4.00 s to 4.00 s

    At the end of a mean fight
      Fighter  Attribute  Value
      ogre     health        -5

    Abilities, in a mean fight
      Fighter  Ability  Changes                 Refused          Casts
      a        jab      enemies' health -150.0  cooldown 4.00 s      5
      b        jab      enemies' health -10                          1

    Effects
      On    Effect        Uptime
      a     jab.cooldown  100.0%
      b     jab.cooldown   25.0%
      ogre  burn           50.0%
    "
  `);
});

test("a priority's condition reads the data's curves", async () => {
  const line = `priority: [{ ability: jab, if: "target.health > curve('Mercy')" }]`;
  const scenario = duel.replace('priority: [jab]', line).replace('priority: [kick]', 'priority: []');
  // The 0 takes the roll away, so the mule goes from 300 to 270 in three jabs.
  const rules = `${duelRules({ jab: '10 + 0' })}curves: { Mercy: { keys: [[1, 275]] } }`;
  const { out } = await simulate('--runs 1 --json', { 'duel.yaml': scenario, 'rules.yaml': rules });
  expect((JSON.parse(out) as Result).abilities.boxer!.jab!.casts.mean).toBe(3);
});

test('the result does not depend on the number of workers, and does on the seed', async () => {
  const files = { 'old.yaml': duelRules({ jab: '90' }) };
  const play = (more: string) => resultOf(`--against @old.yaml --runs 50 ${more}`, files);
  const alone = await play('--workers 1');
  expect([alone.runs, alone.against?.runs]).toEqual([50, 50]);
  expect(await play('--workers 2')).toEqual(alone);
  expect((await play('--seed 2')).abilities).not.toEqual(alone.abilities);
});

describe('--against', () => {
  const real = ({ changes }: Result) =>
    changes!.filter(({ beyondNoise }) => beyondNoise).map(({ path }) => path.join(' '));

  test('finds a buff of 5%, though the win rates of the two versions overlap', async () => {
    const result = await resultOf('@new.yaml --against @rules.yaml', { 'new.yaml': duelRules({ jab: '105' }) });
    expect(real(result)).toEqual(expect.arrayContaining(['wins boxer', 'abilities boxer jab changes enemies health']));
    expect(result.changes![0]!.low).toBeGreaterThan(0);
    expect(result.wins.boxer!.low).toBeLessThan(result.against!.wins.boxer!.high);
  });

  test('finds no difference at all between the same rules', async () => {
    const { changes } = await resultOf('--against @copy.yaml --runs 20', { 'copy.yaml': duelRules() });
    expect(changes!.length).toBeGreaterThan(6);
    expect(changes!.filter(({ low, high, beyondNoise }) => low !== 0 || high !== 0 || beyondNoise)).toEqual([]);
  });

  test('lists an attribute at the end of a fight only if a fight changes it', async () => {
    const armoured = (armour: number) => duelRules().replace('health:', `armour: ${armour}, health:`);
    const files = { 'rules.yaml': armoured(1), 'old.yaml': armoured(2) };
    const { changes } = await resultOf('--against @old.yaml --runs 20', files);
    const ends = changes!.flatMap(({ path }) => (path[0] === 'attributes' ? path.join(' ') : []));
    expect(ends).toEqual(['attributes boxer health end', 'attributes mule health end']);
  });

  test('takes a change that only disturbs the rolls for noise', async () => {
    const before = 'commit, { type: assign, params: { wasted: =random() } }';
    const result = await resultOf('--against @old.yaml --runs 100', { 'old.yaml': duelRules({ before }) });
    expect(result.changes!.filter(({ change }) => change !== 0).length).toBeGreaterThan(6);
    expect(real(result)).toEqual([]);
  });

  test('among 40 measures of pure noise, at most one comparison in twenty raises an alarm', () => {
    const random = new Random(1);
    const noise = () => new Map(Array.from({ length: 40 }, (_, measure) => [`${measure}`, random.next()]));
    const alarms = Array.from({ length: 100 }, () => {
      const differences = new PairedDifferences();
      for (let pair = 0; pair < 40; pair++) differences.add(noise(), noise());
      return [...differences.result().values()].some(({ beyondNoise }) => beyondNoise);
    });
    expect(alarms.filter(Boolean).length).toBeLessThanOrEqual(5);
  });

  test('says so when there are too few runs to tell', async () => {
    const { out } = await simulate('--against @old.yaml --runs 3', { 'old.yaml': duelRules({ jab: '10' }) });
    expect(out).toContain('too few runs to tell');
  });

  test('takes another scenario, or other rules for a scenario that holds its own', async () => {
    const weak = duel.replace('id: mule,', 'id: mule, overrides: { health: 1 },');
    const other = await resultOf('--against @weak.yaml --runs 5', { 'weak.yaml': weak });
    expect(other.against!.wins.boxer!.rate).toBe(1);
    const files = { 'duel.yaml': duel.replace('  rules: rules.yaml\n', '') + duelRules({ jab: '0' }) };
    const whole = await resultOf('--against @old.yaml --runs 5', { ...files, 'old.yaml': duelRules({ jab: '900' }) });
    expect([whole.wins.boxer!.rate, whole.against!.wins.boxer!.rate]).toEqual([0, 1]);
  });
});

describe('what goes wrong', () => {
  test('a throw in one run gives its seed, and a command that throws it again', async () => {
    const files = { 'old.yaml': duelRules({ jab: '100 / (random() < 0.05 ? 0 : 1)' }) };
    const { code, out, errors } = await simulate('--against @old.yaml', files);
    const seed = /^In the version of --against, the run with the seed (\d+) failed at \d+ ms: .*not a finite/.exec(
      errors[0]!,
    )![1];
    expect([code, out, errors[1]]).toEqual([
      1,
      '',
      `To play just that run: npx xstate-abilities simulate duel.yaml --against old.yaml --only ${seed}`,
    ]);
    expect((await simulate(`--against @old.yaml --only ${seed}`, files)).errors).toEqual(errors);
  });

  test('fights that do not end are draws, with a warning that repeats the first', async () => {
    const { code, errors } = await simulate('--runs 2', { 'duel.yaml': `${duel}  duration: 10` });
    expect([code, errors]).toEqual([
      0,
      [expect.stringMatching(/^warning: 2 of 2 .* seed (\d+)\. .* duel.yaml --only \1$/)],
    ]);
  });

  test.each([
    ['--runs 0', 2, '--runs needs a whole number from 1 to 1000000, not "0".'],
    ['--workers many', 2, '--workers needs a whole number from 1 to 256, not "many".'],
    ['--html rules.yaml', 2, '--html needs the name of an .html file, not "rules.yaml".'],
    ['--against @gone.yaml', 1, 'The version of --against does not load:'],
  ])('%s is refused', async (line, code, message) => {
    const result = await simulate(line);
    expect([result.code, result.errors[0]]).toEqual([code, message]);
  });

  test('a file with no scenario is refused', async () => {
    expect((await simulate('', { 'duel.yaml': duelRules() })).errors).toEqual([
      'duel.yaml: this is not a file with a "scenario". Name that file first.',
    ]);
  });
});

test('the example plays, and its progress bar goes to the screen alone', async () => {
  const example = fileURLToPath(new URL('../../examples/balance/duel.yaml', import.meta.url));
  const screen = Object.assign(new PassThrough(), { isTTY: true, columns: 80 });
  let printed = '';
  const print = (text: string) => void (printed += text);
  expect(await run(['simulate', example, '--runs', '3', '--json'], { out: print, error: print, screen })).toBe(0);
  expect(String(screen.read())).toContain('0/3 fights');
  expect((JSON.parse(printed) as Result).abilities.mage!.meteor!.casts.mean).toBe(2);
});

test('an override that a bound has changed gets one warning', async () => {
  const rules = `attributes: { stats: { maxHealth: 900, health: { base: 900, max: maxHealth } } }
scenario:
  out: source.health <= 5
  fighters: [{ id: a, attributes: [stats], overrides: { health: 1100 } }, { id: b, attributes: [stats], overrides: { health: 5 } }]`;
  expect(await simulate('--runs 3', { 'duel.yaml': rules })).toMatchObject({
    code: 0,
    errors: [expect.stringContaining('Fighter "a" starts with health 900, not 1100')],
  });
});
