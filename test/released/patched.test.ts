// Version 1 does not say which modifier a magnitude belonged to, nor which waits a state had.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { redefine, restoreWorld } from 'xstate-abilities';
import { abilitiesGame } from './abilities-game.js';
import { aimingGame } from './aiming-game.js';
import { chartsGame } from './charts-game.js';
import { effectsGame } from './effects-game.js';
import { propsOf, worldOptionsOf } from './game.js';
import { add, rules, times } from './patched-game.js';
import { serverGame } from './server-game.js';
import { tasksGame } from './tasks-game.js';

const read = (name: string): any =>
  JSON.parse(readFileSync(new URL(`../fixtures/released-v1/${name}.save.json`, import.meta.url), 'utf8'));

function open(changes: Record<string, object>, options: object) {
  const definitions = rules(changes);
  const world = restoreWorld(read('patched'), { definitions: Object.values(definitions), ...options });
  return { world, hero: world.getAsc('hero')! as any, ...definitions };
}

describe.each([{ refresh: false }, { refresh: true }])('a version 1 save, with refresh $refresh,', (options) => {
  test.each([
    ['a new number', { haste: { modifiers: [add('speed', 40)] } }, { speed: options.refresh ? 340 : 350 }],
    ['a new operation', { haste: { modifiers: [times('speed', 1.2)] } }, { speed: 360 }],
    ['a moved modifier', { haste: { modifiers: [add('armour', 5)] } }, { speed: 300, armour: 15 }],
    ['swapped modifiers', { stance: { modifiers: [add('guard', 40), times('reach', 1.5)] } }, { reach: 15, guard: 40 }],
    ['a lower maximum', { stats: { mana: { base: 200, max: 200 } } }, { mana: 200 }],
    ['a new attribute', { stats: { luck: 7 } }, { luck: 7 }],
    ['a new requirement', { haste: { ongoingRequirements: { require: ['Night'] } } }, { speed: 300 }],
  ])('takes %s', (_, changes, values) => {
    const { world, hero } = open(changes, options);
    expect(hero.getAttributes()).toMatchObject(values);
    for (const name of Object.keys(values)) hero.setBaseAttribute(name, hero.getBaseAttribute(name));
    expect(hero.getAttributes()).toMatchObject(values);
    world.tick(6000);
    expect(hero.getAttributes()).toMatchObject({ speed: 300, armour: 10 });
  });

  test('takes fewer charges', () => {
    const { hero, dash } = open({ dash: { charges: { max: 2, recharge: 10_000 } } }, options);
    expect(hero.getCharges(dash)).toMatchObject({ count: 0, max: 2, remaining: 6000 });
  });

  test('carries on in a renamed state, and starts no wait that it has gained', () => {
    const states = {
      charging: { after: { 5000: 'done' }, invoke: { src: 'waitDelay', input: { ms: 1 }, onDone: 'done' } },
    };
    const { world, hero } = open({ states }, { ...options, renames: { states: { cast: { windUp: 'charging' } } } });
    world.tick(999);
    expect(hero.hasTag('Casting')).toBe(true);
    world.tick(1);
    expect(hero.hasTag('Casting')).toBe(false);
  });

  test('refuses a timer that the chart does not have', () => {
    expect(() => open({ states: { windUp: {} } }, options)).toThrow(/"cast".*no longer waits/);
  });
});

test.each([tasksGame, aimingGame, chartsGame, effectsGame, abilitiesGame, serverGame])(
  'the save of $name opens whole with refresh, and a redefine with the same definitions changes nothing',
  (game) => {
    const options = { ...worldOptionsOf(game), ...propsOf(game) };
    const world = restoreWorld(read(game.name), { ...options, refresh: true });
    const saved = world.save();
    expect(saved).toEqual(restoreWorld(read(game.name), options).save());
    expect(redefine(world, game.definitions)).toEqual({ changed: [] });
    expect(world.save()).toEqual(saved);
  },
);
