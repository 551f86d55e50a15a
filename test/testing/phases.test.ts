import { expect, test } from 'vitest';
import { defineAbility, replay, type Asc, type World } from 'xstate-abilities';
import { explore, type ExploreFailure } from 'xstate-abilities/testing';
import { chart, combo, definitions, heroesWith, kit, mageWith, type Args } from './heroes.js';
import { planted } from './planted-faults.js';

const paste = ({ message }: ExploreFailure, create: () => World): World =>
  new Function('create', `${message.split('\n\n')[1]}\nreturn world;`)(create);
const isRooted = (world: World) => world.getAsc('mage')!.hasTag('Rooted');
const dodge = kit.find(({ id }) => id === 'dodge')!;

test("the default budget finds a leak in a combo's fourth swing beside two kits, as code and as a recording", () => {
  const leaky = combo(true);
  const failure = explore({ create: heroesWith(leaky) }).failure!;
  const swing = ['world.getAsc("mage")?.pressInput("combo");', 'world.tick(200);'];
  expect(failure.kind).toBe('leak');
  expect(failure.steps).toEqual([
    ...swing,
    ...swing,
    ...swing,
    swing[0],
    'world.getAsc("mage")?.cancelAbility(6); // combo',
  ]);
  expect(isRooted(paste(failure, heroesWith(leaky)))).toBe(true);
  const played = replay(JSON.parse(JSON.stringify(failure.recording)), {
    definitions: [...definitions, ...kit, leaky],
  });
  played.seek(played.endsAt);
  expect([played.divergence, isRooted(played.world)]).toEqual([undefined, true]);
});

test.each(planted.filter(({ kind }) => kind !== 'stuck'))(
  '$name is found and shrunk',
  ({ name: _, abilities, kind, steps, ...options }) => {
    const create = mageWith(dodge, ...abilities);
    const failure = explore({ create, maxStates: 100, ...options }).failure!;
    expect([failure.kind, failure.steps.length]).toEqual([kind, steps]);
    if (kind === 'leak') expect(isRooted(paste(failure, create))).toBe(true);
  },
);

test.each(planted.filter(({ kind }) => kind === 'stuck'))(
  '$name is found where the search of every order gives up',
  ({ abilities, kind, steps }) => {
    const moves = { pile: (world: World) => world.getAsc('ogre')!.addTag('Pile') };
    const { failure, coverage } = explore({ create: mageWith(dodge, ...abilities), moves, maxStates: 15 });
    expect([failure?.kind, failure?.steps.length, coverage.limit]).toEqual([kind, steps, 'maxStates']);
  },
);

test('a loop that counts more turns than any path has steps is not stuck', () => {
  const isOver = ({ context }: Args) => context.ability.asc.world.now > 30_000;
  const drum = chart('drum', {
    beat: { after: { 1000: [{ guard: isOver, target: 'done' }, { target: 'rest' }] } },
    rest: { after: { 1000: 'beat' } },
  });
  const moves = { pile: (world: World) => world.getAsc('ogre')!.addTag('Pile') };
  expect(explore({ create: mageWith(drum), moves, maxStates: 10 })).toMatchObject({ ok: true, warnings: [] });
});

test('no phase goes beyond maxDepth, and each is counted apart from the states', () => {
  const steps = new WeakMap<World, number>();
  const moves = { count: (world: World) => steps.set(world, (steps.get(world) ?? 0) + 1) };
  const options = { create: mageWith(dodge), moves, maxStates: 50, skip: (step: string) => !step.startsWith('moves') };
  const invariant = (world: World) => (steps.get(world) ?? 0) < 5;
  expect(explore({ ...options, invariant, maxDepth: 4 })).toMatchObject({ ok: true, coverage: { states: 1 } });
  expect(explore({ ...options, invariant, maxDepth: 5 }).failure?.steps).toHaveLength(5);

  const { ok, coverage } = explore({ create: mageWith(dodge, combo(true)), maxDepth: 7, maxStates: 15 });
  const { alone, timing, pairs, walks } = coverage.phases;
  expect([ok, coverage.complete, alone.cutShort.includes('combo'), pairs.tried, pairs.total]).toEqual([
    true,
    false,
    true,
    2,
    2,
  ]);
  expect(Math.min(alone.moves, timing.moves, pairs.moves, walks.moves, coverage.forks)).toBeGreaterThan(0);
  expect(coverage.rerolls).toBe(0);
});

test('a world with a listener is replayed, not forked', () => {
  function create() {
    const world = mageWith(combo(false))();
    world.getAsc('ogre')!.on('attribute.changed', () => {});
    return world;
  }
  expect(explore({ create, maxStates: 10 })).toMatchObject({ ok: true, coverage: { forks: 0 } });
});

test('a count in a closure, which forks would share, gives no false failure and hides no true one', () => {
  let casts = 0;
  const jab = defineAbility({ id: 'jab', cooldown: 100, activate: (ability) => void (ability.commit() && casts++) });
  const create = () => ((casts = 0), mageWith(jab, dodge)());
  const options = { create, maxStates: 30 };
  expect(explore({ ...options, invariant: (world) => casts <= 1 + world.now / 100 }).failure).toBeUndefined();
  expect(explore({ ...options, invariant: (world) => casts < 3 || world.now > 200 }).failure?.steps).toHaveLength(5);
});

test('a move that closes over an ASC from create acts on the world that is being tried', () => {
  let mage: Asc;
  const create = () => (mage = mageWith(dodge)().getAsc('mage')!).world;
  const moves = { trip: (_: World) => mage.world.now >= 300 && mage.addTag('Rooted') };
  const { failure, coverage } = explore({ create, moves, invariant: (world) => !isRooted(world), maxStates: 30 });
  expect([failure?.steps.at(-1), coverage.forks]).toEqual(['moves["trip"](world);', 0]);
});
