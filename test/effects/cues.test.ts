import { expect, test } from 'vitest';
import { defineAbility, type Cue } from 'xstate-abilities';
import { add, arena, cueLog, effect, lasting } from './arena.js';

const cues = ['GameplayCue.Hit.Fire'];
const life = ['active', 'whileActive', 'removed'];

test('an instant effect sends executed, with its parameters', () => {
  const { world, asc, source } = arena();
  const got: Cue[] = [];
  world.onCue('GameplayCue.Hit', (cue) => got.push(cue));
  asc.applyEffect(effect({ cues, modifiers: [add(-5)] }), {
    source,
    level: 2,
    cueParameters: { location: { x: 1, y: 2 } },
  });
  expect(got).toEqual([
    {
      event: 'executed',
      tag: cues[0],
      target: asc,
      source,
      magnitude: -5,
      level: 2,
      effect: 'test',
      location: { x: 1, y: 2 },
    },
  ]);
});

test('a periodic effect sends executed for each tick, between its start and its end', () => {
  const { world, asc } = arena();
  const log = cueLog(world);
  asc.applyEffect(effect({ cues, duration: 2, period: 1 }));
  world.tick(2);
  expect(log).toEqual(['active', 'whileActive', 'executed', 'executed', 'removed']);
});

test('a stun at 0 s and at 5 s has a whole life both times', () => {
  const { world, asc } = arena();
  const log = cueLog(world);
  const stun = effect({ cues, duration: 1000 });
  for (let i = 0; i < 2; i++) {
    asc.applyEffect(stun);
    world.tick(5000);
  }
  expect(log).toEqual([...life, ...life]);
});

test.each([
  [false, ['hit']],
  [true, ['hit', 'root']],
])('the most specific handler runs, and with bubble %s the log is %j', (bubble, expected) => {
  const { world, asc } = arena();
  const log: string[] = [];
  world.onCue('GameplayCue', () => log.push('root'));
  world.onCue('GameplayCue.Hit', () => log.push('hit'), { bubble });
  world.onCue('GameplayCue.Hit.Fire', () => log.push('gone')).unsubscribe();
  asc.executeCue(cues[0]!);
  expect(log).toEqual(expected);
});

test('every handler hears the start before the end, even when the first removes the cue', () => {
  const { world, asc } = arena();
  world.onCue('GameplayCue', () => asc.removeEffects({}));
  const log = cueLog(world);
  asc.applyEffect(lasting({ cues }));
  expect(log).toEqual(['active', 'removed']);
});

test("removeCue leaves an effect's cue alone, and destruction ends it", () => {
  const { world, asc } = arena();
  asc.applyEffect(lasting({ cues }));
  const log = cueLog(world);
  asc.addCue(cues[0]!);
  asc.removeCue(cues[0]!);
  asc.removeCue(cues[0]!);
  expect(log).toEqual(life);
  asc.destroy();
  expect(log).toEqual([...life, 'removed']);
});

test.each([false, true])("an ability's cue is removed once, when removing it early is %s", (early) => {
  const { world, asc } = arena();
  const log = cueLog(world);
  const aura = asc.giveAbility(defineAbility({ id: 'aura' }));
  asc.tryActivateAbility(aura);
  const ability = asc.getAbilityInstances()[0]!;
  ability.addCue(cues[0]!);
  if (early) ability.removeCue(cues[0]!);
  asc.endAbility(aura);
  expect(log).toEqual(life);
});

test('a lasting cue waits for an avatar, and starts once however many follow', () => {
  const { world } = arena();
  const log = cueLog(world);
  const asc = world.createAsc({ avatar: null });
  asc.removeEffect(asc.applyEffect(lasting({ cues })).handle!);
  asc.applyEffect(lasting({ cues }));
  expect(log).toEqual([]);
  for (let i = 0; i < 3; i++) asc.initAbilityActorInfo({ avatar: {} });
  asc.removeEffects({});
  expect(log).toEqual(life);
});
