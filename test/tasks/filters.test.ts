import { expect, test } from 'vitest';
import * as lib from 'xstate-abilities';
import { shout, stage } from './task-table.js';

function run(task: unknown, input: object) {
  const staged = stage(task, input);
  staged.start();
  return { ...staged, field: (name: string) => staged.log.map((event) => event[name]) };
}

test.each([
  ['greaterThan', [51]],
  ['greaterThanOrEqualTo', [50, 51]],
  ['lessThan', [49]],
  ['lessThanOrEqualTo', [49, 50]],
  ['exactlyEqualTo', [50]],
  ['notEqualTo', [49, 51]],
])('a wait for a change to a value %s 50 hears %j', (comparison, heard) => {
  const { hero, field } = run(lib.waitAttributeChange, { attribute: 'health', comparison, value: 50, repeat: true });
  for (const value of [49, 50, 51]) hero.setBaseAttribute('health', value);
  expect(field('to')).toEqual(heard);
});

test('a comparison without a value is an error', () => {
  expect(run(lib.waitAttributeChange, { attribute: 'health', comparison: 'lessThan' }).errors).toEqual([
    expect.stringContaining('input.comparison and input.value go together.'),
  ]);
});

test('a threshold pays no heed to other attributes', () => {
  const { hero, log } = run(lib.waitAttributeChangeThreshold, {
    attribute: 'health',
    comparison: 'lessThan',
    value: 50,
  });
  hero.setBaseAttribute('maxHealth', 10);
  expect(log).toEqual([]);
});

test('a ratio that begins with a denominator of 0 begins as not met', () => {
  const ratio = { numerator: 'health', denominator: 'maxHealth', comparison: 'lessThan', value: 0.5, repeat: true };
  const { hero, log, start } = stage(lib.waitAttributeChangeRatioThreshold, ratio);
  hero.setBaseAttribute('maxHealth', 0);
  start();
  expect(log).toEqual([{ type: 'attribute.ratioThreshold', name: 'it', matches: false, value: 0 }]);
});

test('a wait for one ability pays no heed to another', () => {
  const { hero, field } = run(lib.waitAbilityActivate, { ability: shout, repeat: true });
  hero.giveAbilityAndActivateOnce(lib.defineAbility({ id: 'whisper' }));
  hero.tryActivateAbility(shout);
  expect(field('ability')).toEqual([shout]);
});

test('a wait for one handle outlasts the removal of another effect', () => {
  const input = { handle: 0 };
  const { hero, log, start } = stage(lib.waitEffectRemoved, input);
  const [first, second] = ['a', 'b'].map((id) => hero.applyEffect(lib.defineEffect({ id, duration: 100 })).handle!);
  input.handle = second!;
  start();
  hero.removeEffect(first!);
  expect(log).toEqual([]);
  hero.removeEffect(second!);
  expect(log).toMatchObject([{ type: 'done', output: { handle: second } }]);
});
