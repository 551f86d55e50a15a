import { expect, test } from 'vitest';
import { createWorld } from 'xstate-abilities';
import { aim } from '../../examples/recipes/aim-down-sights.js';
import { beam } from '../../examples/recipes/beam.js';
import { dash } from '../../examples/recipes/dash.js';
import { death, stance } from '../../examples/recipes/death.js';
import { recipes } from '../../examples/recipes/index.js';
import { lastStand } from '../../examples/recipes/low-health.js';
import { dart, turn } from '../../examples/recipes/turn-based.js';
import { fire, reload, rifle } from '../../examples/recipes/weapon.js';

function open(name: string) {
  const recipe = recipes.find((each) => each.name === name)!;
  const world = createWorld({ definitions: recipe.definitions, onWarning: (message) => expect.fail(message) });
  recipe.create(world);
  const play = (...steps: (string | number)[]) => {
    for (const step of steps) {
      if (typeof step === 'number') world.tick(step);
      else recipe.moves.find((move) => move.name === step)!.run(world);
    }
  };
  return { world, play, hero: world.getAsc('hero')!, dummy: world.getAsc('dummy')! };
}

test.each(recipes)('the demo of $name runs, and its world leaves nothing behind', ({ name, demo }) => {
  const { world, play } = open(name);
  play(...demo);
  world.destroy();
  expect(Object.values(world.stats())).toEqual([0, 0, 0, 0, 0, 0, 0]);
});

test('a sprint drains stamina until the release, or until none is left', () => {
  const { play, hero } = open('sprint');
  play('hold', 1000);
  expect(hero.getAttributes()).toMatchObject({ speed: 900, stamina: 60 });
  play('let go', 1000);
  expect(hero.getAttributes()).toMatchObject({ speed: 600, stamina: 70 });
  play('hold', 1749);
  expect(hero.getAttributes()).toMatchObject({ speed: 900, stamina: 10 });
  play(1, 'let go', 'hold');
  expect(hero.getAttributes()).toMatchObject({ speed: 600, stamina: 0 });
});

test('a combo chains three hits and no fourth', () => {
  const { play, hero, dummy } = open('combo');
  play('attack', 200);
  expect(dummy.getAttribute('health')).toBe(90);
  play('attack', 200);
  expect([dummy.getAttribute('health'), hero.getMontage()?.section]).toEqual([75, 'swing2']);
  play('attack', 400, 'attack', 400);
  expect([dummy.getAttribute('health'), hero.hasTag('State.Attacking')]).toEqual([45, false]);
});

test('a press before the input window is lost, and one after it starts the combo again', () => {
  const { play, hero, dummy } = open('combo');
  play('attack', 199, 'attack', 401);
  expect([dummy.getAttribute('health'), hero.hasTag('State.Attacking')]).toEqual([90, false]);
  play('attack', 200);
  expect(dummy.getAttribute('health')).toBe(80);
});

test('a beam pulses five times, unless it is stunned or runs out of mana', () => {
  const { play, hero, dummy } = open('beam');
  const state = () => [dummy.getAttribute('health'), hero.getAttribute('mana'), hero.isActive(beam)];
  play('beam', 3000);
  expect(state()).toEqual([60, 50, false]);
  play('beam', 750);
  expect(state()).toEqual([44, 30, true]);
  play('stun', 2250);
  expect(state()).toEqual([44, 30, false]);
  play('beam', 1500);
  expect(state()).toEqual([20, 0, false]);
});

test('a dash has two charges, which come back one at a time', () => {
  const { world, play, hero } = open('dash');
  play('dash', 100);
  expect(world.spatial.positionOf(hero).x).toBe(2);
  play(100, 'dash', 200, 'dash', 200);
  expect([world.spatial.positionOf(hero).x, hero.getCharges(dash).count]).toEqual([8, 0]);
  play(2400);
  expect(hero.getCharges(dash)).toEqual({ count: 1, max: 2, remaining: 3000 });
});

test('a rifle empties its magazine, cannot fire during a reload, and loads what the reserve has', () => {
  const { play, hero, dummy } = open('weapon');
  play('fire', 200, 'fire', 200, 'fire', 200);
  expect(hero.tryActivateAbility(fire)).toMatchObject({ reason: 'cost', message: 'Reload!' });
  play('reload', 1500, 'fire', 200, 'reload');
  expect(hero.tryActivateAbility(fire).reason).toBe('tagsBlocked');
  play(1500, 'fire', 200, 'fire', 200, 'reload', 1500);
  expect(hero.getAttributes()).toMatchObject({ magazine: 2, reserve: 0 });
  expect([dummy.getAttribute('health'), hero.canActivateAbility(reload)]).toEqual([28, false]);
});

test('putting the rifle away in mid-reload takes its abilities and its ammunition', () => {
  const { world, dummy } = open('weapon');
  const handle = dummy.giveAbilitySet(rifle);
  dummy.pressInput('fire');
  expect(dummy.tryActivateAbility(reload).ok).toBe(true);
  dummy.clearAbilitySet(handle);
  world.tick(2000);
  expect(dummy.getAbilities()).toEqual([]);
  expect(Object.keys(dummy.getAttributes())).toEqual(['maxHealth', 'health', 'mana', 'speed']);
});

test('sights stay up while the input is held, and come back after a flinch', () => {
  const { play, hero } = open('aim-down-sights');
  const state = () => [hero.isActive(aim), hero.getCameraMode(), hero.getAttribute('speed')];
  play('hold', 16);
  expect(state()).toEqual([true, { fieldOfView: 40 }, 300]);
  play('flinch', 500);
  expect(state()).toEqual([false, undefined, 600]);
  play(16);
  expect(state()).toEqual([true, { fieldOfView: 40 }, 300]);
  play('let go', 16);
  expect(state()).toEqual([false, undefined, 600]);
});

test('a block takes a quarter of a blow until the second press', () => {
  const { play, hero } = open('block');
  play('block', 5000, 'blow');
  expect(hero.getAttribute('health')).toBe(95);
  play('block', 'blow');
  expect(hero.getAttribute('health')).toBe(75);
});

test('the low-health bonus comes below 30%, once, and goes with healing or with the ability', () => {
  const { play, hero } = open('low-health');
  const speeds = ['hurt', 'hurt', 'hurt', 'heal', 'hurt'].map((move) => (play(move), hero.getAttribute('speed')));
  hero.clearAbility(lastStand);
  expect([...speeds, hero.getAttribute('speed')]).toEqual([600, 800, 800, 600, 800, 600]);
});

test('death cancels and blocks other abilities, cannot be cancelled, and ends in a new body', () => {
  const { world, play, hero } = open('death');
  play('stance', 'hurt', 'hurt', 2999);
  hero.cancelAbilities();
  expect([hero.isActive(death), hero.isActive(stance)]).toEqual([true, false]);
  expect(hero.tryActivateAbility(stance).reason).toBe('tagsBlocked');
  play(1, 'stance');
  expect([hero.getAttribute('health'), world.spatial.positionOf(hero).x, hero.isActive(stance)]).toEqual([
    100,
    -10,
    true,
  ]);
});

test('a dart is free until confirmed, cools down for two turns and poisons for three', () => {
  const { play, hero, dummy } = open('turn-based');
  const state = () => [hero.getAttribute('actionPoints'), hero.canActivateAbility(dart), dummy.getAttribute('health')];
  play('choose', 'back out');
  expect(state()).toEqual([3, true, 100]);
  play('choose', 'confirm');
  expect([0, turn, turn, turn, turn].map((ms) => (play(ms), state()))).toEqual([
    [1, false, 100],
    [2, false, 93],
    [3, true, 86],
    [3, true, 79],
    [3, true, 79],
  ]);
});
