import { expect, test } from 'vitest';
import {
  defineAbility,
  defineEffect,
  playMontageAndWait,
  setupAbility,
  waitInputPress,
  waitInputRelease,
  waitNetSync,
  waitServerConfirm,
  type Ability,
  type EffectDefinition,
} from 'xstate-abilities';
import { countsOf, createDuo, cuesOf, storyOf, valuesOf } from './duo.js';

const chart = setupAbility({
  actors: { playMontageAndWait, waitInputPress, waitInputRelease, waitNetSync, waitServerConfirm },
});
const applies = (effect: EffectDefinition) => (ability: Ability) =>
  void (ability.commit() && ability.applyEffectToOwner(effect));
const haste = defineEffect({
  id: 'haste',
  duration: 2000,
  modifiers: [{ attribute: 'speed', op: 'multiplyAdditive', magnitude: 1.1 }],
  grantedTags: ['State.Hasted'],
  cues: ['GameplayCue.Haste'],
});
const cast = defineAbility({
  id: 'cast',
  cost: { mana: 10 },
  cooldown: { duration: 1000, tags: ['Cooldown.Cast'] },
  activationOwnedTags: ['State.Casting'],
  machine: chart.createMachine({
    entry: ({ context: { ability } }) => {
      applies(haste)(ability);
      ability.executeCue('GameplayCue.Shout');
      ability.addCue('GameplayCue.Glow');
    },
    invoke: { src: 'playMontageAndWait', input: { montage: { id: 'wave', length: 500 } }, onDone: '.done' },
    initial: 'playing',
    states: { playing: {}, done: { type: 'final' } },
  }),
});
const wholeCast = [
  'Haste active',
  'Haste whileActive',
  'Shout executed',
  'Glow active',
  'Glow whileActive',
  'Glow removed',
  'Haste removed',
];

function montagesOf(asc: Ability['asc']) {
  const seen: string[] = [];
  asc.on('montage.started', ({ montage }) => seen.push(montage));
  asc.on('montage.stopped', ({ outcome }) => seen.push(outcome));
  return seen;
}

test('an accepted cast is felt at once, and nothing of it blinks or plays twice', () => {
  const { mine, theirs, player, onlooker, run } = createDuo([cast, haste]);
  const [mana, cooldown, casting, hasted] = [
    valuesOf(mine, 'mana'),
    ...['Cooldown.Cast', 'State.Casting', 'State.Hasted'].map((tag) => countsOf(mine, tag)),
  ];
  const [cues, seenCues, montages, seenMontages] = [
    cuesOf(player.world),
    cuesOf(onlooker.world),
    montagesOf(mine),
    montagesOf(theirs),
  ];
  mine.tryActivateAbility(cast);
  expect([mine.getAttribute('mana'), mine.getCooldown(cast).remaining, player.connection.openKeys]).toEqual([
    90, 1000, 1,
  ]);
  const [{ handle }] = mine.getEffects({ effect: haste });
  run(300);
  expect([player.connection.openKeys, mine.getEffect(handle)?.remaining, theirs.getTagCount('State.Casting')]).toEqual([
    0, 1700, 1,
  ]);
  run(2500);
  expect({ mana, cooldown, casting, hasted }).toEqual({
    mana: [90],
    cooldown: [1, 0],
    casting: [1, 0],
    hasted: [1, 0],
  });
  expect(cues).toEqual(wholeCast);
  expect(seenCues.sort()).toEqual([...wholeCast].sort());
  expect([montages, seenMontages]).toEqual([
    ['wave', 'completed'],
    ['wave', 'completed'],
  ]);
});

test("a rejected cast is undone, ends, and fails with the server's reason", () => {
  const { mine, hero, player, run } = createDuo([cast, haste]);
  const [story, cues, montages, mana] = [storyOf(mine), cuesOf(player.world), montagesOf(mine), valuesOf(mine, 'mana')];
  hero.setUserAbilityActivationInhibited(true);
  mine.tryActivateAbility(cast);
  run(200);
  expect(story).toEqual(['cast activated', 'cast cancelled', 'cast failed: inhibited']);
  expect([mana, mine.getAttribute('speed'), mine.getTags().names, mine.getEffects()]).toEqual([[90, 100], 500, [], []]);
  expect(cues.filter((cue) => cue.endsWith('removed')).sort()).toEqual(['Glow removed', 'Haste removed']);
  expect([montages, player.world.stats().timers, player.connection.openKeys]).toEqual([['wave', 'cancelled'], 0, 0]);
});

test.each([0, 60])(
  'at a 200 ms round trip with %i ms of jitter, a 1 s cooldown allows 60 casts a minute and no more',
  (jitter) => {
    const shot = defineAbility({ id: 'shot', cooldown: 1000, activate: (ability) => void ability.commit() });
    const { mine, hero, world, run } = createDuo([shot], { link: { latency: 100, jitter, seed: 3 } });
    const times: number[] = [];
    hero.on('ability.committed', () => times.push(world.now));
    const story = storyOf(mine);
    for (let time = 0; time < 60_000; time += 10) {
      if (mine.canActivateAbility(shot)) mine.tryActivateAbility(shot);
      run(10);
    }
    expect(times).toHaveLength(60);
    expect(Math.min(...times.slice(1).map((time, at) => time - times[at]!))).toBe(1000);
    expect(story.filter((line) => line.includes('failed'))).toEqual([]);
  },
);

test('the server holds an early request for 100 ms at most', () => {
  const shot = defineAbility({ id: 'shot', cooldown: 1000, activate: (ability) => void ability.commit() });
  const outcome = (early: number) => {
    const { mine, hero, run } = createDuo([shot]);
    mine.tryActivateAbility(shot);
    run(1000);
    const story = storyOf(hero);
    mine.tryActivateAbility(shot);
    hero.adjustCooldown(shot, early);
    run(400);
    return story[0];
  };
  expect([outcome(100), outcome(101)]).toEqual(['shot activated', 'shot failed: cooldown']);
});

test('a predicted 5 s cooldown keeps its time through corrections', () => {
  const shot = defineAbility({ id: 'shot', cooldown: 5000, activate: (ability) => void ability.commit() });
  const { mine, hero, run } = createDuo([shot]);
  mine.tryActivateAbility(shot);
  for (const level of [2, 3, 4]) {
    run(500);
    hero.updateEffect(hero.getEffects()[0]!.handle, { level });
  }
  run(500);
  expect([mine.getCooldown(shot).remaining, mine.getEffects()[0].level]).toEqual([3000, 4]);
  run(2990);
  expect(mine.canActivateAbility(shot)).toBe(false);
  run(10);
  expect(mine.canActivateAbility(shot)).toBe(true);
});

test('500 with +10%, predicting another +10%, shows 600', () => {
  const rush = defineAbility({ id: 'rush', activate: applies(haste) });
  const { mine, hero, run } = createDuo([rush, haste]);
  hero.applyEffect(haste);
  run(200);
  const speed = valuesOf(mine, 'speed');
  mine.tryActivateAbility(rush);
  run(300);
  expect(speed).toHaveLength(1);
  expect(speed[0]).toBeCloseTo(600, 9);
});

test('stacks and charges are predicted, and charges come back without waiting for the server', () => {
  const dash = defineAbility({
    id: 'dash',
    charges: { max: 2, recharge: 1000 },
    activate: (ability) => void ability.commit(),
  });
  const { mine, hero, run } = createDuo([dash]);
  expect([1, 2, 3].map(() => mine.tryActivateAbility(dash).ok)).toEqual([true, true, false]);
  run(1000);
  expect([mine.getCharges(dash), hero.getCharges(dash).count]).toEqual([{ count: 1, max: 2, remaining: 1000 }, 0]);
  const story = storyOf(mine);
  mine.tryActivateAbility(dash);
  run(300);
  expect([story, mine.getCharges(dash).count, hero.getCharges(dash).count]).toEqual([
    ['dash activated', 'dash ended'],
    0,
    0,
  ]);
});

test('rejecting an activation rejects those that it started, on both sides', () => {
  const second = defineAbility({ id: 'second', cost: { stamina: 5 }, ignoreInhibition: true });
  const first = defineAbility({ id: 'first', activate: ({ asc }) => void asc.tryActivateAbility(second) });
  const { mine, hero, run } = createDuo([first, second]);
  hero.setUserAbilityActivationInhibited(true);
  mine.tryActivateAbility(first);
  expect(mine.getAttribute('stamina')).toBe(90);
  run(300);
  expect([mine, hero].map((asc) => [asc.isActive(second), asc.getAttribute('stamina')])).toEqual([
    [false, 95],
    [false, 95],
  ]);
  hero.setUserAbilityActivationInhibited(false);
  const story = storyOf(hero);
  mine.tryActivateAbility(first);
  run(400);
  expect(story).toEqual(['first activated', 'first ended', 'second activated']);
});

test.each([true, false])(
  'removing an effect is predicted, and a rejection brings it back (accepted: %s)',
  (accepted) => {
    const cleanse = defineAbility({ id: 'cleanse', activate: ({ asc }) => void asc.removeEffects({ effect: haste }) });
    const { mine, hero, player, run } = createDuo([cleanse, haste]);
    hero.applyEffect(haste);
    run(200);
    const [hasted, cues] = [countsOf(mine, 'State.Hasted'), cuesOf(player.world)];
    hero.setUserAbilityActivationInhibited(!accepted);
    mine.tryActivateAbility(cleanse);
    expect(mine.getAttribute('speed')).toBe(500);
    run(300);
    expect(hasted).toEqual(accepted ? [0] : [0, 1]);
    expect(cues).toEqual(accepted ? ['Haste removed'] : ['Haste removed', 'Haste active', 'Haste whileActive']);
  },
);

test('executions, ticks, chance and effects on others are left to the server', () => {
  const wound = { attribute: 'health', op: 'add', magnitude: -10 } as const;
  const effects = [
    defineEffect({ id: 'execution', executions: [() => [wound]] }),
    defineEffect({ id: 'ticks', duration: 5000, period: 4000, executeOnApplication: true, modifiers: [wound] }),
    defineEffect({ id: 'chance', chance: 1, modifiers: [wound] }),
  ];
  const hit = defineEffect({ id: 'hit', modifiers: [wound] });
  const wild = defineAbility({
    id: 'wild',
    activate(ability) {
      for (const effect of effects) ability.applyEffectToOwner(effect);
      ability.applyEffectToTarget(hit, ability.asc.world.getAsc('orc'));
    },
  });
  const { mine, player, run } = createDuo([wild, hit, ...effects]);
  const healths = () => [mine.getAttribute('health'), player.asc('orc').getAttribute('health')];
  mine.tryActivateAbility(wild);
  expect(healths()).toEqual([100, 100]);
  run(200);
  expect(healths()).toEqual([70, 90]);
});

test("after a timer a client's commit only checks, and its failure ends the client's copy alone", () => {
  const late = defineAbility({
    id: 'late',
    cost: { mana: 10 },
    machine: chart.createMachine({ initial: 'a', states: { a: { after: { 300: 'b' } }, b: { entry: 'commit' } } }),
  });
  const { mine, hero, run } = createDuo([late]);
  mine.tryActivateAbility(late);
  run(300);
  expect([mine.getAttribute('mana'), mine.isActive(late)]).toEqual([100, true]);
  run(200);
  expect(mine.getAttribute('mana')).toBe(90);
  mine.cancelAbility(late);
  run(100);
  mine.tryActivateAbility(late);
  hero.on('ability.activated', () => hero.setBaseAttribute('mana', 0));
  run(300);
  hero.setBaseAttribute('mana', 50);
  run(200);
  expect([mine.isActive(late), hero.isActive(late), mine.getAttribute('mana')]).toEqual([false, true, 40]);
});

test('an input opens a new window, and the server keeps one that comes before its task', () => {
  const wait = ({ context }: any) => (context.ability.asc.world.role === 'client' ? 100 : 400);
  const machine = setupAbility({ actors: { waitInputRelease }, delays: { wait } }).createMachine({
    initial: 'drawing',
    states: {
      drawing: { after: { wait: 'held' } },
      held: { invoke: { src: 'waitInputRelease', onDone: 'loosed' } },
      loosed: { type: 'final', entry: 'commit' },
    },
  });
  const bow = defineAbility({ id: 'bow', cost: { mana: 10 }, machine });
  const { mine, hero, player, run } = createDuo([bow]);
  const mana = valuesOf(mine, 'mana');
  mine.pressInput('bow');
  run(150);
  mine.releaseInput('bow');
  run(200);
  expect([mana, hero.getAttribute('mana'), player.connection.openKeys]).toEqual([[90], 100, 1]);
  run(300);
  expect([mana, hero.getAttribute('mana'), player.connection.openKeys, hero.isActive(bow)]).toEqual([
    [90],
    90,
    0,
    false,
  ]);
});

function syncing(input: { wait?: 'both' | 'server' | 'client' }, lag = 0) {
  const times: Record<string, number> = {};
  const wait = ({ context }: any) => (context.ability.asc.world.role === 'client' ? 200 + lag : 200);
  const machine = setupAbility({ actors: { waitNetSync }, delays: { wait } }).createMachine({
    initial: 'a',
    states: {
      a: { after: { wait: 'b' } },
      b: { invoke: { src: 'waitNetSync', input, onDone: 'c' } },
      c: {
        entry: ['commit', ({ context: { ability } }) => (times[ability.asc.world.role] = ability.asc.world.now - 1000)],
      },
    },
  });
  const ability = defineAbility({ id: 'sync', cooldown: 9000, machine });
  const duo = createDuo([ability]);
  duo.mine.tryActivateAbility(ability);
  return { ...duo, times, ability };
}

test.each([
  ['both', { client: 300, authority: 350 }],
  ['server', { client: 200, authority: 250 }],
  ['client', { client: 300, authority: 250 }],
] as const)('waitNetSync with wait: %s', (wait, expected) => {
  const { times, mine, hero, ability, run } = syncing({ wait });
  run(1000);
  expect(times).toEqual({
    client: expect.closeTo(expected.client, -1.4),
    authority: expect.closeTo(expected.authority, -1.4),
  });
  expect([mine.isActive(ability), hero.isActive(ability)]).toEqual([true, true]);
});

test('a task that finishes as it starts has what follows it predicted', () => {
  const { mine, ability, run } = syncing({ wait: 'server' });
  run(200);
  expect(mine.getCooldown(ability).remaining).toBe(9000);

  const machine = chart.createMachine({
    initial: 'a',
    states: {
      a: { after: { 200: 'b' } },
      b: { invoke: { src: 'waitInputRelease', input: { ifAlready: true }, onDone: 'c' } },
      c: { entry: 'commit' },
    },
  });
  const tapped = defineAbility({ id: 'tapped', cooldown: 9000, machine });
  const duo = createDuo([tapped]);
  duo.mine.tryActivateAbility(tapped);
  duo.run(200);
  expect(duo.mine.getCooldown(tapped).remaining).toBe(9000);
});

test('waitNetSync cancels after 5 s', () => {
  const { hero, mine, ability, run } = syncing({ wait: 'server' }, 60_000);
  run(5200);
  expect(hero.isActive(ability)).toBe(true);
  run(200);
  expect([hero.isActive(ability), mine.isActive(ability)]).toEqual([false, false]);
});

test.each([true, false])('waitServerConfirm goes on only when the server has accepted (accepted: %s)', (accepted) => {
  const sure = defineAbility({
    id: 'sure',
    machine: chart.createMachine({
      initial: 'a',
      states: { a: { invoke: { src: 'waitServerConfirm', onDone: 'b' } }, b: {} },
    }),
  });
  const { mine, hero, run } = createDuo([sure]);
  hero.setUserAbilityActivationInhibited(!accepted);
  mine.tryActivateAbility(sure);
  const [ability] = mine.getAbilityInstances(sure);
  run(80);
  expect(ability.matches('a')).toBe(true);
  run(100);
  expect(ability.matches('b')).toBe(accepted);
});

test('a wait for the player lasts while the client is connected, and is cancelled when it leaves', () => {
  const waiting = defineAbility({ id: 'waiting', machine: chart.createMachine({ invoke: { src: 'waitInputPress' } }) });
  const timed = defineAbility({ id: 'timed', machine: chart.createMachine({ after: { 90_000: { actions: 'end' } } }) });
  const { mine, hero, player, run } = createDuo([waiting, timed], { step: 100 });
  mine.tryActivateAbility(waiting);
  mine.tryActivateAbility(timed);
  run(60_000);
  const story = storyOf(hero);
  player.link.disconnect();
  expect([story, hero.isActive(timed), mine.getAbilityInstances()]).toEqual([['waiting cancelled'], true, []]);
  expect(hero.tryActivateAbility(waiting)).toEqual({ ok: true });
});

test("a server's copy that waits for a client's which is over is cancelled", () => {
  const waiting = defineAbility({ id: 'waiting', machine: chart.createMachine({ invoke: { src: 'waitInputPress' } }) });
  const { mine, hero, run } = createDuo([waiting]);
  mine.tryActivateAbility(waiting);
  mine.getAbilityInstances()[0]!.endLocally();
  run(1200);
  expect(hero.isActive(waiting)).toBe(false);
});

test("a cast that follows hard on the last one's end is held, not refused", () => {
  const jab = defineAbility({
    id: 'jab',
    machine: chart.createMachine({ initial: 'a', states: { a: { after: { 200: 'b' } }, b: { type: 'final' } } }),
  });
  const { mine, hero, run } = createDuo([jab], { link: { jitter: 60, seed: 1 } });
  const story = storyOf(hero);
  for (let casts = 0; casts < 30; casts++) {
    mine.tryActivateAbility(jab);
    run(200);
  }
  run(500);
  expect(story).toEqual(Array(30).fill(['jab activated', 'jab ended']).flat());
});
