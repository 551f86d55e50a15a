import { expect, test } from 'vitest';
import * as lib from 'xstate-abilities';
import { curse, restored, running, shout, stacks, stage, wave } from './task-table.js';

function run(task: unknown, input: object) {
  const staged = stage(task, input);
  const ability = staged.start();
  return { ...staged, ability, field: (name: string) => staged.log.map((event) => event[name]) };
}

test('repeat sends the first at once, does not drift, and finishes with the last', () => {
  const { world, log } = run(lib.repeat, { count: 61, interval: 1000 / 60 });
  expect(log).toEqual([{ type: 'repeat.performed', name: 'it', index: 0 }]);
  world.tick(1000);
  expect(log.slice(-2)).toMatchObject([{ index: 60 }, { type: 'done' }]);
  expect(run(lib.repeat, { interval: 0 }).errors).toEqual([expect.stringContaining('without a count, input.interval')]);
});

test('input waits give the time waited, and can report at once', () => {
  const { world, hero, log } = run(lib.waitConfirmCancel, {});
  world.tick(250);
  hero.cancelInput();
  expect(log).toEqual([
    { type: 'input.cancelled', name: 'it', waited: 250 },
    { type: 'done', output: { confirmed: false, waited: 250 } },
  ]);
  expect(run(lib.waitInputRelease, { ifAlready: true }).field('output')).toEqual([{ waited: 0 }]);
  expect(run(lib.waitInputPress, { ifAlready: true }).log).toEqual([]);
});

test.each([
  [false, [1, 2]],
  [true, [2]],
])('an event wait with exact %s hears %j', (exact, heard) => {
  const { hero, field } = run(lib.waitGameplayEvent, { tag: 'Hit.Fire', exact, repeat: true });
  ['Hit', 'Hit.Fire.Big', 'Hit.Fire'].forEach((tag, magnitude) => hero.sendGameplayEvent(tag, { magnitude }));
  expect(field('magnitude')).toEqual(heard);
});

test.each([
  ['waitGameplayTagAdded', [1, 1]],
  ['waitGameplayTagRemoved', [0, 0]],
  ['waitGameplayTagCountChanged', [1, 2, 0, 1]],
] as const)('%s repeats with the counts %j', (id, counts) => {
  const { hero, field } = run(lib[id], { tag: 'Stun', repeat: true });
  hero.addTag('Stun.Hard');
  hero.addTag('Stun.Hard');
  hero.removeTag('Stun.Hard', { count: 2 });
  hero.addTag('Stun');
  expect(field('count')).toEqual(counts);
});

test('a tag query reports at once, and then only when it comes to be met again', () => {
  const { hero, log } = run(lib.waitGameplayTagQuery, { query: { any: ['A', 'B'] }, matches: false, repeat: true });
  for (const tag of ['C', 'A', 'B']) hero.addTag(tag);
  hero.removeTag('A');
  expect(log).toHaveLength(1);
  hero.removeTag('B');
  expect(log).toHaveLength(2);
});

test('an attribute wait filters by comparison and by source', () => {
  const input = { attribute: 'health', comparison: 'lessThan', value: 80, sourceRequirements: { require: ['Foe'] } };
  const { hero, other, log } = run(lib.waitAttributeChange, { ...input, repeat: true });
  const hit = lib.defineEffect({ id: 'hit', modifiers: [{ attribute: 'health', op: 'add', magnitude: -20 }] });
  other.addTag('Foe');
  for (const source of [other, hero, undefined, other]) hero.applyEffect(hit, { source });
  expect(log.map(({ from, to, source }) => [from, to, source.id])).toEqual([[40, 20, 'other']]);
});

test('a threshold reports at the start and at each flip', () => {
  const { hero, field } = run(lib.waitAttributeChangeThreshold, {
    attribute: 'health',
    comparison: 'lessThanOrEqualTo',
    value: 30,
    repeat: true,
  });
  for (const health of [50, 30, 10, 31]) hero.setBaseAttribute('health', health);
  expect([field('matches'), field('value')]).toEqual([
    [false, true, false],
    [100, 30, 31],
  ]);
});

test('a ratio follows both attributes, and keeps its verdict while the denominator is 0', () => {
  const input = { numerator: 'health', denominator: 'maxHealth', comparison: 'lessThan', value: 0.5, repeat: true };
  const { hero, field } = run(lib.waitAttributeChangeRatioThreshold, input);
  for (const max of [400, 0, 500, 200]) hero.setBaseAttribute('maxHealth', max);
  expect(field('value')).toEqual([1, 0.25, 0.5]);
});

test('an effect wait filters by query, and with bySelf hears what its ASC applies', () => {
  const { hero, other, log } = run(lib.waitEffectApplied, { bySelf: true, query: { tags: ['Buff'] }, repeat: true });
  hero.applyEffect(stacks, { source: other });
  other.applyEffect(lib.defineEffect({ id: 'plain' }), { source: hero });
  other.applyEffect(stacks, { source: hero });
  expect(log.map(({ type, target }) => [type, target.id])).toEqual([['effect.applied', 'other']]);
});

test('a blocked effect names the immunity that refused it', () => {
  const { hero, log } = run(lib.waitEffectBlockedByImmunity, { repeat: true });
  hero.applyEffect(curse);
  expect(log.map(({ effect, by }) => [effect.id, hero.getEffect(by)!.effect.id])).toEqual([['curse', 'ward']]);
});

test.each([
  ['waitEffectRemoved', ['effect.removed', 'effect.invalidHandle']],
  ['waitEffectStackChange', ['effect.stackChanged', 'effect.invalidHandle', 'effect.invalidHandle']],
] as const)('%s follows one handle, and a stale one is an outcome of its own', (id, types) => {
  const input = { handle: 0, repeat: true };
  const { world, hero, log, start } = stage(lib[id], () => input);
  input.handle = hero.applyEffect(stacks).handle!;
  const ability = start();
  hero.applyEffect(stacks);
  world.tick(1000);
  expect(world.stats().tasks).toBe(0);
  ability.end();
  start();
  expect(log.map(({ type }) => type)).toEqual(types);
});

test('an ability wait filters by tags, and leaves the running instance out of its result', () => {
  const { hero, field } = run(lib.waitAbilityEnd, { tags: ['Ability'] });
  hero.giveAbilityAndActivateOnce(lib.defineAbility({ id: 'untagged', activate: () => {} }));
  hero.tryActivateAbility(shout);
  expect(field('output')).toEqual([{ ability: shout, handle: hero.getAbility(shout)!.handle, cancelled: false }]);
});

function play(input: object) {
  const staged = stage(lib.playMontageAndWait, input);
  const { world, hero } = staged;
  const heard: string[] = [];
  hero.on('montage.started', ({ position, rate }) => heard.push(`${world.now} from ${position} x${rate}`));
  hero.on('montage.stopped', ({ outcome }) => heard.push(`${world.now} ${outcome}`));
  hero.on('gameplay.event', ({ tag }) => heard.push(`${world.now} ${tag}`));
  return { ...staged, heard, ability: staged.start(), types: () => staged.log.map(({ type }) => type) };
}

test('a montage plays one section at its rate, with the notifies inside it', () => {
  const notifies = [800, 600, 200, 100].map((at) => ({ at, tag: `At${at}` }));
  const montage = { ...wave, rate: 4, sections: { middle: { start: 200, end: 800 } }, notifies };
  const { world, heard, types } = play({ montage, section: 'middle', rate: 0.5 });
  world.tick(200);
  expect(types()).toEqual(['montage.blendOut']);
  world.tick(1000);
  expect(heard).toEqual(['0 from 200 x2', '0 At200', '200 At600', '300 completed']);
  expect(types()).toEqual(['montage.blendOut', 'montage.completed', 'done']);
});

test('another montage interrupts one, in a restored world too', () => {
  const { world, hero, definitions, types } = play({ montage: wave });
  const twin = restored(world, definitions).getAsc('hero')!;
  for (const asc of [hero, twin]) {
    asc.giveAbilityAndActivateOnce(running(lib.playMontageAndWait, { montage: { id: 'bow', length: 50 } }));
    expect([asc.getMontage()?.montage, asc.world.stats().tasks]).toEqual(['bow', 1]);
  }
  expect(types()).toEqual(['montage.interrupted', 'montage.interrupted']);
});

test.each([
  [799, 'end', 'cancelled'],
  [800, 'end', 'completed'],
  [800, 'cancel', 'cancelled'],
] as const)('a montage whose ability comes at %i ms to its %s stops as %s', (ms, verb, outcome) => {
  const { world, ability, heard } = play({ montage: wave });
  world.tick(ms);
  ability[verb]();
  expect(heard.slice(1)).toEqual([`${ms} ${outcome}`]);
});

test.each([
  [{ blendOut: 1001 }, 'blendOut'],
  [{ notifies: [{ at: 1001, tag: 'Late' }] }, 'notifies[0].at'],
  [{ sections: { a: { start: 1000 } } }, 'sections.a.start'],
  [{ sections: { a: { start: 0, end: 1001 } } }, 'sections.a.end'],
])('a montage with %j never starts', (change, field) => {
  const { errors, heard } = play({ montage: { ...wave, ...change } });
  expect([errors, heard]).toEqual([[expect.stringContaining(`input.montage.${field}`)], []]);
});
