import { expect, test } from 'vitest';
import { assign, createMachine, raise, sendTo, spawnChild, stopChild } from 'xstate';
import * as library from 'xstate-abilities';
import { createWorld, defineAbility, defineEffect, defineTargeter, type World } from 'xstate-abilities';
import { expectTwins } from './twins.js';

type Step = (world: World) => unknown;
const hero = (world: World) => world.getAsc('hero')!;
const cast = (world: World) => hero(world).getAbilityInstances()[0];
const tick = (ms: number) => (world: World) => world.tick(ms);
const send = (type: string) => (world: World) => cast(world)!.actor!.send({ type });
const note = assign(({ context, event }: any) => ({ heard: [...context.heard, `${event.type} ${event.name ?? ''}`] }));

/** Plays the steps in two worlds, one of which is rebuilt before each from its definitions alone. Returns the other. */
function twins(definitions: library.AnyDefinition[], steps: Step[]) {
  const [steady, twin] = [createWorld(), createWorld()];
  expectTwins(steady, twin, () => ({ definitions }), [(world) => void world.createAsc({ id: 'hero' }), ...steps]);
  return steady;
}

function chart(config: object, actors = {}, rest = {}) {
  const machine = createMachine({ context: { heard: [] }, ...config }, { actors: { ...library, ...actors } as never });
  const ability = defineAbility({ id: 'chart', machine, ...rest });
  const start: Step = (world) => hero(world).tryActivateAbility(hero(world).giveAbility(ability));
  return { ability, start };
}
const heard = (world: World) => cast(world)!.actor!.getSnapshot().context.heard;

test('parallel regions, a finished region and deep history come back, in a child chart too', () => {
  const regions = {
    initial: 'on',
    states: {
      on: {
        type: 'parallel',
        on: { pause: 'off' },
        states: {
          back: { type: 'history', history: 'deep' },
          quick: { initial: 'a', states: { a: { after: { 10: 'b' } }, b: { type: 'final' } } },
          slow: {
            initial: 'a',
            states: {
              a: { after: { 20: 'b' } },
              b: { invoke: { id: 'wait', src: library.waitDelay, input: { ms: 50 }, onDone: 'c' } },
              c: { type: 'final' },
            },
          },
        },
        onDone: { actions: note },
      },
      off: { after: { 5: 'on.back' } },
    },
  };
  const inner = createMachine({ context: { heard: [] }, ...regions } as never);
  const pauseInner: Step = (world) => cast(world)!.actor!.getSnapshot().children.inner.send({ type: 'pause' });
  const { ability, start } = chart({ ...regions, invoke: { id: 'inner', src: inner } });
  const world = twins([ability], [start, tick(15), tick(15), send('pause'), pauseInner, tick(5), tick(49), tick(1)]);
  expect(heard(world)).toHaveLength(1);
  expect(cast(world)!.actor!.getSnapshot().children.inner.getSnapshot().context.heard).toHaveLength(1);
});

test('spawned tasks, references to them and delayed events come back', () => {
  const { ability, start } = chart({
    entry: [
      spawnChild('repeat', { input: { interval: 10, count: 3, name: 'a' } }),
      assign({ ref: ({ spawn }: any) => spawn('repeat', { input: { interval: 10, name: 'b' } }) }),
      raise({ type: 'halt' }, { delay: 15 }),
      sendTo(({ context }: any) => context.ref, { type: 'late' }, { delay: 30 }),
    ],
    on: { 'repeat.performed': { actions: note }, halt: { actions: stopChild(({ context }: any) => context.ref) } },
  });
  const world = twins([ability], [start, tick(10), tick(5), tick(10), tick(10), send('halt')]);
  expect(heard(world).map((line: string) => line.at(-1))).toEqual([...'ababa']);
});

test.each(['instant', 'userConfirmed', 'custom', 'customMulti'])(
  'a targeter that confirms as it starts and as it updates does the same across restores, in %s',
  (confirmation) => {
    const eager = defineTargeter({
      id: 'eager',
      produce: () => [],
      start: (targeting) => targeting.confirm(),
      update: (targeting) => targeting.confirm(),
    });
    const invoke = { id: 'aim', src: 'waitTargetData', input: { targeter: eager(), confirmation } };
    const { ability, start } = chart({ invoke, on: { 'target.*': { actions: note } } });
    const cancel: Step = (world) => cast(world)!.cancelTaskByInstanceName('aim');
    const world = twins([ability, eager], [start, tick(1), cancel, tick(1), tick(1)]);
    const more = confirmation === 'customMulti' ? ['target.valid aim', 'target.cancelled aim'] : [];
    expect(heard(world)).toEqual(['target.valid aim', ...more]);
  },
);

test('a restored montage is interrupted by a respawn', () => {
  const invoke = { id: 'swing', src: 'playMontageAndWait', input: { montage: { id: 'swing', length: 100 } } };
  const { ability, start } = chart({ invoke, on: { 'montage.*': { actions: note } } });
  const respawn: Step = (world) => hero(world).initAbilityActorInfo({ avatar: 'ghost' });
  expect(heard(twins([ability], [start, tick(10), respawn, tick(100)]))).toEqual(['montage.interrupted swing']);
});

test('a held input tag goes on starting per-execution casts', () => {
  const states = { busy: { after: { 15: 'done' } }, done: { type: 'final' } };
  const rest = { instancing: 'perExecution', activationPolicy: 'whileInputActive' };
  const { ability } = chart({ initial: 'busy', states }, {}, rest);
  const world = twins(
    [ability],
    [
      (world) => hero(world).giveAbility(ability, { dynamicTags: ['Input.Fire'] }),
      (world) => hero(world).pressInputTag('Input.Fire'),
      tick(10),
      (world) => hero(world).tryActivateAbility(ability),
      ...[10, 10, 10].map(tick),
    ],
  );
  expect(world.stats().activeAbilities).toBe(1);
});

test('the same immunity blocks after a restore, when the older one was inhibited for a while', () => {
  const curse = defineEffect({ id: 'curse' });
  const ward = (id: string, ignore: string) =>
    defineEffect({
      id,
      duration: 'infinite',
      immunities: [{ effect: curse }],
      ongoingRequirements: { ignore: [ignore] },
    });
  const [older, newer] = [ward('older', 'Muted'), ward('newer', 'Other')];
  const blockers: unknown[] = [];
  twins(
    [curse, older, newer],
    [
      (world) => [older, newer].map((effect) => hero(world).applyEffect(effect)),
      (world) => (hero(world).addTag('Muted'), hero(world).removeTag('Muted')),
      (world) => (hero(world).on('effect.blocked', ({ by }) => blockers.push(by)), hero(world).applyEffect(curse)),
    ],
  );
  expect(blockers).toEqual([blockers[0], blockers[0]]);
});

test('a stack that came with other granted tags grants the same after a restore', () => {
  const brand = defineEffect({ id: 'brand', duration: 100, stacking: { by: 'target' } });
  const apply = (tag: string) => (world: World) =>
    hero(world).applyEffect({ ...hero(world).makeEffectSpec(brand), grantedTags: [tag] });
  const world = twins([brand], [apply('Red'), apply('Blue'), tick(1), tick(100)]);
  expect(hero(world).getTags().names).toEqual([]);
});
