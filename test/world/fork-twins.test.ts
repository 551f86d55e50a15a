import { expect, test } from 'vitest';
import { createWorld, forkWorld, indexSpatial, type ForkOptions, type World } from 'xstate-abilities';
import { recipes } from '../../examples/recipes/index.js';
import { recipe as aura } from '../patch/property/aura-game.js';
import { recipe as projectile } from '../patch/property/projectile-game.js';
import { stage, taskOf, taskTable } from '../tasks/task-table.js';
import { createCampaign, makeMove, playOpening } from './campaign.js';
import { eventsDuring, observe, rollsOf } from './twins.js';

const stateOf = (world: World) => JSON.stringify([world.save(), observe(world)]);

/**
 * Before each step, forks both the steady world and the fork of the step before. All take the step in turn, and those that
 * wait must not notice. Returns how many events the steady world sent.
 */
function expectForksToFollow(steady: World, steps: ((world: World) => unknown)[], options?: ForkOptions) {
  let events = 0;
  let before = stateOf(steady);
  let descendant = steady;
  for (const step of steps) {
    const fork = forkWorld(steady, options);
    descendant = forkWorld(descendant, options);
    const log = eventsDuring(fork, step);
    expect(stateOf(steady)).toBe(before);
    expect(eventsDuring(steady, step)).toEqual(log);
    expect(stateOf(descendant)).toBe(before);
    expect(eventsDuring(descendant, step)).toEqual(log);
    before = stateOf(steady);
    expect(stateOf(fork)).toBe(before);
    events += log.length - 1;
  }
  expect(stateOf(descendant)).toBe(before);
  return events;
}

test.each([1, 2])('a campaign and its forks stay equal, and never touch each other (seed %i)', (seed) => {
  const { world } = createCampaign();
  playOpening(world);
  const steps = rollsOf(seed, 80).map((roll) => (each: World) => makeMove(each, roll));
  expect(expectForksToFollow(world, steps)).toBeGreaterThan(80);
});

test.each([...recipes, aura, projectile])(
  'the recipe $name and its forks stay equal, and never touch each other',
  ({ name, definitions, create, moves, demo }) => {
    const world = createWorld({ definitions });
    if (name === projectile.name) indexSpatial(world);
    create(world);
    const choices = [...moves.map((move) => move.name), 1000 / 60, 150, 700];
    const steps = [...demo, ...rollsOf(name, 25).map((roll) => choices[Math.floor(roll * choices.length)]!)].map(
      (step) => (each: World) =>
        typeof step === 'number' ? each.tick(step) : moves.find((move) => move.name === step)!.run(each),
    );
    expect(expectForksToFollow(world, steps)).toBeGreaterThan(5);
  },
);

test.each(taskTable.filter(({ kind }) => kind !== 'instant'))('$id goes on in a fork as in the original', (row) => {
  const { world, start } = stage(taskOf(row), row.input);
  start();
  expectForksToFollow(
    world,
    [(each) => each.tick(50), (each) => row.provoke(each.getAsc('hero')!), (each) => each.tick(2000)],
    { spatial: {} },
  );
});
