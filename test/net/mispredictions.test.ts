import { expect, test } from 'vitest';
import {
  defineAbility,
  defineAttributes,
  defineEffect,
  setupAbility,
  waitInputPress,
  type AbilityConfig,
  type Asc,
  type EffectDefinition,
} from 'xstate-abilities';
import { countsOf, createDuo, cuesOf, valuesOf, vitals } from './duo.js';
import { createStage } from './stage.js';

const applying = (id: string, effect: EffectDefinition, config: Partial<AbilityConfig> = {}) =>
  defineAbility({
    id,
    ...config,
    activate: (ability) => void (ability.commit() && ability.applyEffectToOwner(effect)),
  });
const rage = defineEffect({
  id: 'rage',
  duration: 1000,
  stacking: { by: 'target', limit: 5 },
  modifiers: [{ attribute: 'speed', op: 'add', magnitude: 10 }],
  cues: ['GameplayCue.Rage'],
});
const roar = applying('roar', rage);
const once = (cue: string) => [`${cue} active`, `${cue} whileActive`, `${cue} removed`];

function removalsOf(asc: Asc) {
  const seen: string[] = [];
  asc.on('effect.removed', ({ effect }) => seen.push(effect.id));
  return seen;
}

test.each([0, 30])('a stack runs on when its first key is rejected and its second, %i ms later, accepted', (gap) => {
  const shout = applying('shout', rage, { activationBlockedTags: ['State.Silenced'] });
  const { hero, mine, player, run } = createDuo([rage, roar, shout]);
  const [cues, removals, speed] = [cuesOf(player.world), removalsOf(mine), valuesOf(mine, 'speed')];
  hero.addTag('State.Silenced');
  mine.tryActivateAbility(shout);
  run(gap);
  mine.tryActivateAbility(roar);
  run(2000);
  expect({ cues, removals, speed }).toEqual({ cues: once('Rage'), removals: ['rage'], speed: [510, 520, 510, 500] });
});

test('several keys that are answered in one message leave one stack and one cue', () => {
  const { mine, player, run } = createDuo([rage, roar]);
  const [cues, removals, speed] = [cuesOf(player.world), removalsOf(mine), valuesOf(mine, 'speed')];
  for (let i = 0; i < 3; i++) mine.tryActivateAbility(roar);
  run(2000);
  expect({ cues, removals, speed }).toEqual({ cues: once('Rage'), removals: ['rage'], speed: [510, 520, 530, 500] });
});

test('a predicted stack runs on when the server starts the same stack first', () => {
  const { hero, mine, player, run } = createDuo([rage, roar]);
  const [cues, removals, speed] = [cuesOf(player.world), removalsOf(mine), valuesOf(mine, 'speed')];
  mine.tryActivateAbility(roar);
  hero.applyEffect(rage);
  run(2000);
  expect({ cues, removals, speed }).toEqual({ cues: once('Rage'), removals: ['rage'], speed: [510, 520, 500] });
});

test('a stack that is renewed here runs on when it has just run out on the server', () => {
  const { hero, mine, player, run } = createDuo([rage, roar]);
  const [cues, removals, speed] = [cuesOf(player.world), removalsOf(mine), valuesOf(mine, 'speed')];
  hero.applyEffect(rage);
  run(990);
  mine.tryActivateAbility(roar);
  run(2000);
  expect({ cues, removals, speed }).toEqual({ cues: once('Rage'), removals: ['rage'], speed: [510, 520, 510, 500] });
});

test.each(['full', 'mixed', 'minimal'] as const)(
  'an effect that is shorter than the round trip shows once (%s)',
  (replication) => {
    const flash = defineEffect({
      id: 'flash',
      duration: 60,
      modifiers: [{ attribute: 'speed', op: 'add', magnitude: 100 }],
      grantedTags: ['State.Flashing'],
      cues: ['GameplayCue.Flash'],
    });
    const blink = applying('blink', flash);
    const { mine, player, run } = createDuo([flash, blink], { replication });
    const [cues, tag, speed] = [cuesOf(player.world), countsOf(mine, 'State.Flashing'), valuesOf(mine, 'speed')];
    mine.tryActivateAbility(blink);
    run(1000);
    expect({ cues, tag, speed }).toEqual({ cues: once('Flash'), tag: [1, 0], speed: [600, 500] });
  },
);

test.each([20, 300])('a retrigger after %i ms does not double what lasts until the end', (gap) => {
  const slow = defineEffect({
    id: 'slow',
    duration: 'infinite',
    modifiers: [{ attribute: 'speed', op: 'add', magnitude: -100 }],
  });
  const brace = defineAbility({
    id: 'brace',
    retrigger: true,
    machine: setupAbility({}).createMachine({
      entry: ({ context }) => context.ability.applyEffectToOwner(slow, { untilEnd: true }),
    }),
  });
  const { hero, mine, run } = createDuo([slow, brace]);
  const [here, there] = [valuesOf(mine, 'speed'), valuesOf(hero, 'speed')];
  mine.tryActivateAbility(brace);
  run(gap);
  mine.tryActivateAbility(brace);
  run(500);
  expect([here, there]).toEqual([
    [400, 500, 400],
    [400, 500, 400],
  ]);
});

test('a prediction does not move an attribute that it has nothing to do with', () => {
  const armour = defineAttributes({ cap: { base: 50, replication: 'none' }, armour: { base: 40, max: 'cap' } });
  const plate = defineEffect({
    id: 'plate',
    duration: 'infinite',
    modifiers: [{ attribute: 'armour', op: 'add', magnitude: 30 }],
  });
  const { world, join, run } = createStage([vitals, armour, plate, rage, roar]);
  const hero = world.createAsc({ id: 'hero', attributes: [vitals, armour] });
  hero.giveAbility(roar);
  hero.applyEffect(plate);
  const player = join(['hero']);
  run(500);
  const seen = valuesOf(player.asc('hero'), 'armour');
  player.asc('hero').tryActivateAbility(roar);
  run(2000);
  expect([seen, player.asc('hero').getAttribute('armour')]).toEqual([[], 50]);
});

test("a cue on a client's second ASC is not taken for the one that it predicted on its first", () => {
  const spark = defineEffect({ id: 'spark', cues: ['GameplayCue.Spark'] });
  const share = defineAbility({
    id: 'share',
    activate(ability) {
      ability.applyEffectToTarget(spark, [{ kind: 'actors', ids: ['pet'] }]);
      ability.applyEffectToOwner(spark);
    },
  });
  const { world, join, run } = createStage([spark, share]);
  world.createAsc({ id: 'hero' }).giveAbility(share);
  world.createAsc({ id: 'pet' });
  const player = join(['hero', 'pet']);
  run(500);
  const seen: string[] = [];
  player.world.onCue('GameplayCue.Spark', ({ target }) => seen.push(target.id));
  player.asc('hero').tryActivateAbility(share);
  run(500);
  expect(seen).toEqual(['hero', 'pet']);
});

test('the cues of a localOnly ability play on its client, and nowhere else', () => {
  const zoom = defineAbility({
    id: 'zoom',
    netExecution: 'localOnly',
    machine: setupAbility({}).createMachine({
      entry: ({ context }) => context.ability.addCue('GameplayCue.Scope'),
      after: { 200: { actions: [({ context }) => context.ability.executeCue('GameplayCue.Click'), 'end'] } },
    }),
  });
  const { mine, player, onlooker, run } = createDuo([zoom]);
  const [here, there] = [cuesOf(player.world), cuesOf(onlooker.world)];
  mine.tryActivateAbility(zoom);
  run(500);
  expect([here, there]).toEqual([['Scope active', 'Scope whileActive', 'Click executed', 'Scope removed'], []]);
});

test('a commit after an input is predicted in an ability that the server started too', () => {
  const riposte = defineAbility({
    id: 'riposte',
    netExecution: 'serverInitiated',
    cost: { mana: 10 },
    machine: setupAbility({ actors: { waitInputPress } }).createMachine({
      invoke: { src: 'waitInputPress', onDone: { actions: ['commit', 'end'] } },
    }),
  });
  const { hero, mine, run } = createDuo([riposte]);
  const mana = valuesOf(mine, 'mana');
  hero.tryActivateAbility(riposte);
  run(200);
  mine.pressInput('riposte');
  expect(mana).toEqual([90]);
  run(500);
  expect([mana, hero.getAttribute('mana')]).toEqual([[90], 90]);
});

test('a cast that is on its way when the ASC is destroyed and made again leaves nothing behind', () => {
  const { world, hero, mine, player, run } = createDuo([rage, roar]);
  const cues = cuesOf(player.world);
  mine.tryActivateAbility(roar);
  hero.destroy();
  world.createAsc({ id: 'hero', attributes: [vitals] }).giveAbility(roar);
  run(300);
  const reborn = player.asc('hero');
  expect([reborn === mine, reborn.getAttribute('speed'), player.connection.openKeys]).toEqual([false, 500, 0]);
  expect([cues, player.world.stats().timers]).toEqual([once('Rage'), 0]);
});
