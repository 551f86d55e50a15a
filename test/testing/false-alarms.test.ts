// Correct rules that a search could take for faulty ones.
import { expect, test } from 'vitest';
import { assign, enqueueActions } from 'xstate';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  defineTask,
  radius,
  setupAbility,
  waitGameplayEvent,
  waitGameplayTagRemoved,
  waitInputPress,
  waitTargetData,
  type AbilityDefinition,
  type Asc,
  type World,
} from 'xstate-abilities';
import { explore, type ExploreOptions } from 'xstate-abilities/testing';
import type { Args } from './heroes.js';

const stats = defineAttributes({ age: 0, mana: { base: 100, min: 0 } });
const ageing = (period: number) =>
  defineEffect({
    id: 'ageing',
    duration: 'infinite',
    period,
    modifiers: [{ attribute: 'age', op: 'add', magnitude: 1 }],
  });

function createHero(abilities: AbilityDefinition[]): Asc {
  const hero = createWorld().createAsc({ id: 'hero', attributes: [stats] });
  for (const ability of abilities) hero.giveAbility(ability, { inputId: ability.id });
  return hero;
}

/** The hero ages, so the world has more states than the search can try. */
function search(abilities: AbilityDefinition[], options: Partial<ExploreOptions> = {}) {
  function create(): World {
    const hero = createHero(abilities);
    hero.applyEffect(ageing(1000));
    return hero.world;
  }
  return explore({ create, maxStates: 60, ...options });
}

const cast = (on: object, root: object = {}) =>
  defineAbility({
    id: 'cast',
    machine: setupAbility({ context: { presses: 0 } }).createMachine({
      initial: 'on',
      states: { on, done: { type: 'final' } },
      ...root,
    } as never),
  });

type Counted = { context: { presses: number } };
const count = assign({ presses: ({ context }: Counted) => context.presses + 1 });
const isFree = ({ context }: Counted) => context.presses >= 15;
const pressing = { src: waitInputPress, input: { repeat: true } };
const busyFor = (duration: number) => defineEffect({ id: `busy${duration}`, duration, grantedTags: ['Busy'] });
const whileBusy = (effect: ReturnType<typeof busyFor>) =>
  cast({
    entry: ({ context }: Args) => context.ability.asc.applyEffect(effect),
    invoke: { src: waitGameplayTagRemoved, input: { tag: 'Busy' }, onDone: 'done' },
  });

test.each([
  [
    "fifteen presses, by a guard on the chart's root",
    cast({ invoke: pressing }, { on: { 'input.pressed': [{ guard: isFree, target: '.done' }, { actions: count }] } }),
  ],
  [
    'fifteen presses, by an action',
    cast({
      invoke: pressing,
      on: {
        'input.pressed': {
          actions: [count, enqueueActions((args) => void (isFree(args as never) && args.enqueue('end')))],
        },
      },
    }),
  ],
  [
    "an aim that the game's own code confirms",
    cast({
      invoke: {
        src: waitTargetData,
        input: { targeter: radius({ radius: 3 }), confirmation: 'custom' },
        onDone: 'done',
      },
    }),
  ],
])('a cast that ends after %s is only warned of', (_, ability) => {
  expect(search([ability])).toMatchObject({ ok: true, warnings: [expect.stringContaining('never seen to end')] });
});

test('a cast that waits for the end of a long buff is waited for', () => {
  expect(search([whileBusy(busyFor(600_000))])).toMatchObject({ ok: true, warnings: [] });
});

test('so is one whose short wait another ability makes long', () => {
  const long = busyFor(600_000);
  const prolong = defineAbility({ id: 'prolong', activate: ({ asc }) => void asc.applyEffect(long) });
  expect(search([whileBusy(busyFor(400)), prolong], { maxStates: 200 }).failure).toBeUndefined();
});

test('one that is made to wait for a day is only warned of', () => {
  const long = busyFor(86_400_000);
  const prolong = defineAbility({ id: 'prolong', activate: ({ asc }) => void asc.applyEffect(long) });
  expect(search([whileBusy(busyFor(400)), prolong], { maxStates: 200 })).toMatchObject({
    ok: true,
    warnings: [expect.stringContaining('"cast" may be stuck in "on"')],
  });
});

test('a cast is not stuck because skip refuses the wait that would end it', () => {
  const options = { skip: (step: string) => step.includes('tick'), moves: { frame: (world: World) => world.tick(16) } };
  expect(search([cast({ after: { 500: 'done' } })], options).failure).toBeUndefined();
});

test("a game's task may have the id of a built-in one", () => {
  const hold = defineTask({ id: 'hold', start: (task) => task.setTimer(500), timer: (task) => task.finish() });
  const charge = cast({ invoke: { src: hold, onDone: 'done' } });
  expect(explore({ create: () => createHero([charge]).world })).toMatchObject({
    ok: true,
    coverage: { complete: true },
  });
});

test("a game without the library's projectiles is sent its own Projectile.Hit", () => {
  const arrow = cast({ invoke: { src: waitGameplayEvent, input: { tag: 'Projectile.Hit' }, onDone: 'done' } });
  expect(explore({ create: () => createHero([arrow]).world })).toMatchObject({
    ok: true,
    coverage: { complete: true },
  });
  const triggers = [{ tag: 'Projectile.Hit' }];
  const flinch = defineAbility({ id: 'flinch', triggers, activate: ({ asc }) => asc.addTag('Flinching') });
  expect(explore({ create: () => createHero([flinch]).world }).failure?.kind).toBe('leak');
});

test('an invariant is asked only about the world that was made last', () => {
  const meteor = defineAbility({
    id: 'meteor',
    cost: { mana: 40 },
    cooldown: 2000,
    machine: setupAbility().createMachine({
      initial: 'casting',
      states: { casting: { after: { 500: 'done' } }, done: { type: 'final', entry: 'commit' } },
    }),
  });
  const spark = defineAbility({
    id: 'spark',
    cost: { mana: 7 },
    cooldown: 700,
    activate: (ability) => void ability.commit(),
  });
  let hero: Asc;
  const { failure } = explore({
    create: () => (hero = createHero([meteor, spark])).world,
    moves: { rest: () => hero.setBaseAttribute('age', 0) },
    invariant: (world) => world === hero.world,
    maxStates: 200,
  });
  expect(failure).toBeUndefined();
});

test('a long cooldown is not waited out through the ticks of a fast periodic effect', () => {
  const [ultimate, everyFrame] = [defineAbility({ id: 'ultimate', cooldown: 120_000 }), ageing(16)];
  let oldest = 0;
  function create(): World {
    const hero = createHero([ultimate]);
    hero.applyEffect(everyFrame);
    return hero.world;
  }
  const invariant = (world: World) => void (oldest = Math.max(oldest, world.getAsc('hero')!.getAttribute('age')));
  expect(explore({ create, invariant, maxStates: 60 }).ok).toBe(true);
  expect(oldest).toBeLessThan(120_000 / 16);
});
