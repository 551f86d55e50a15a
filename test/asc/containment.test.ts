import { describe, expect, test } from 'vitest';
import { assign, createMachine, enqueueActions, fromCallback, raise, sendTo, spawnChild } from 'xstate';
import { defineAbility, defineTask, waitDelay, type AbilityConfig, type AbilityDefinition } from 'xstate-abilities';
import { arena, nothingLeft } from './arena.js';

const boom = (): never => {
  throw new Error('boom');
};
/** An uncancellable chart with a task and a timer, which goes from `a` to `b` after 10 ms. */
const chart = (a: object, b: object, transition: object = {}) => ({
  machine: createMachine({
    entry: ({ context }: { context: { ability: { setCanBeCancelled(to: boolean): void } } }) =>
      context.ability.setCanBeCancelled(false),
    invoke: { src: waitDelay, input: { ms: 9000 } },
    after: { 9000: {} },
    initial: 'a',
    states: { a: { after: { 10: { target: 'b', ...transition } }, ...a }, b },
  } as never),
});
const faults: Record<string, Partial<AbilityConfig>> = {
  'an action': chart({}, { entry: boom }),
  'a guard': chart({}, {}, { guard: boom }),
  'an always guard': chart(
    {},
    { invoke: { src: waitDelay, input: { ms: 9000 } }, always: { guard: boom, target: 'a' } },
  ),
  'an assign': chart({}, { entry: assign(boom) }),
  enqueueActions: chart({}, { entry: enqueueActions(boom) }),
  'an input function': chart({}, { invoke: { src: waitDelay, input: boom } }),
  'an exit action': chart({ exit: boom }, {}),
  'an assign on exit': chart({ exit: assign(boom) }, {}),
  'a delay function': chart({}, { entry: raise({ type: 'x' }, { delay: boom }) }),
  'a task': chart({}, { invoke: { src: defineTask({ id: 'bad', start: boom }) } }),
  'a callback actor': chart({}, { invoke: { src: fromCallback(boom) } }),
  'a spawned chart': chart({}, { entry: spawnChild(createMachine({ after: { 5: { actions: boom } } })) }),
  "a child chart's context": chart({}, { invoke: { src: createMachine({ context: boom }) } }),
  'a context function': { machine: createMachine({ context: boom }) },
  'an output function': { machine: createMachine({ initial: 'z', states: { z: { type: 'final' } }, output: boom }) },
  activate: { activate: boom },
  onCommit: { onCommit: boom },
  'a payment': { additionalCosts: [{ check: () => true, pay: boom }] },
};

describe.each(Object.entries(faults))('a throw from %s', (_, fault) => {
  test.each([true, false])('cancels that activation alone, each time (onError: %s)', (handled) => {
    const { world, asc, give, start, errors, log, watch } = arena(handled ? {} : { onError: undefined });
    const bystander = start({ id: 'bystander' });
    const bad = give({ id: 'bad', activationOwnedTags: ['Busy'], ...fault });
    watch('ability.ended');
    const play = () => {
      asc.tryActivateAbility(bad);
      world.tick(20);
    };
    for (let i = 0; i < 2; i++)
      if (handled) play();
      else expect(play).toThrow('boom');
    expect(errors).toEqual(Array(handled ? 2 : 0).fill(expect.stringMatching(/boom$/)));
    expect(log).toEqual(['cancelled bad', 'cancelled bad']);
    expect([asc.hasTag('Busy'), asc.isActive(bystander)]).toEqual([false, true]);
    expect(world.stats()).toMatchObject({ ...nothingLeft, activeAbilities: 1 });
  });
});

test.each<[string, Partial<AbilityConfig>]>([
  ['an exit action', { machine: createMachine({ exit: boom }) }],
  ['an assign on exit', { machine: createMachine({ exit: assign(boom) }) }],
  ['onEnd', { onEnd: boom }],
  ["a task's stop", { machine: createMachine({ invoke: { src: defineTask({ id: 't', start() {}, stop: boom }) } }) }],
  ["a callback's clean-up", { machine: createMachine({ invoke: { src: fromCallback(() => boom) } }) }],
  ['onRemove', { onRemove: boom }],
  ['onGive', { onGive: boom }],
])('a throw from %s does not stop an end or a removal', (_, fault) => {
  const { world, asc, start, errors } = arena();
  asc.clearAbility(start({ id: 'bad', activationOwnedTags: ['Busy'], ...fault }));
  expect([errors, asc.hasTag('Busy')]).toEqual([['boom'], false]);
  expect(world.stats()).toMatchObject({ ...nothingLeft, instances: 0 });
});

test('a throwing check refuses, and a throwing listener lets the others run', () => {
  const { asc, give, errors, log, watch } = arena();
  asc.on('ability.failed', boom);
  watch('ability.failed');
  expect(asc.tryActivateAbility(give({ id: 'a', canActivate: boom })).reason).toBe('custom');
  expect([errors, log]).toEqual([['boom', 'boom'], ['failed a']]);
});

test("a throwing observer of an ability's actor goes to onError", () => {
  const { asc, give, errors, log } = arena();
  const ability = give({ id: 'a' });
  const actor = Object.values(asc.actor.getSnapshot().children)[0]!;
  const { unsubscribe } = actor.subscribe(boom);
  actor.subscribe(({ value }) => log.push(value));
  asc.tryActivateAbility(ability);
  unsubscribe();
  expect([errors, log, asc.isActive(ability)]).toEqual([['boom'], ['active'], true]);
});

const loop = (state: object) => ({ machine: createMachine({ initial: 'a', states: { a: state } } as never) });
const again = { target: 'a', reenter: true };
test.each<[string, Partial<AbilityConfig>]>([
  [
    'queued activations',
    { instancing: 'perExecution', activate: ({ asc, spec }) => void asc.tryActivateAbility(spec.handle) },
  ],
  [
    'nested retriggers',
    { retrigger: true, onEnd: (_, { asc, spec }) => void asc.tryActivateAbility(spec.handle), activate() {} },
  ],
  ['one-off grants', { activate: ({ asc, spec }) => void asc.giveAbilityAndActivateOnce(spec.ability) }],
  [
    'grants and removals',
    {
      onGive: ({ asc, spec }) => asc.clearAbility(spec.handle),
      onRemove: ({ asc, spec }) => void asc.giveAbility(spec.ability),
    },
  ],
  ['events to itself', loop({ entry: sendTo(({ self }) => self, { type: 'x' }), on: { x: again } })],
  ['raised events', loop({ entry: raise({ type: 'x' }), on: { x: again } })],
  ['always transitions', loop({ initial: 'b', states: { b: { always: 'c' }, c: { always: 'b' } } })],
  [
    'always transitions of a child',
    loop({ invoke: { src: createMachine({ initial: 'b', states: { b: { always: 'c' }, c: { always: 'b' } } }) } }),
  ],
  [
    'events of a child to itself',
    loop({
      invoke: {
        src: createMachine({
          after: { 1: { actions: raise({ type: 'x' }) } },
          on: { x: { actions: sendTo(({ self }) => self, { type: 'x' }) } },
        }),
      },
    }),
  ],
  ['timers of no length', loop({ after: { 0: again } })],
  ['tasks of no length', loop({ invoke: { src: waitDelay, input: { ms: 0 }, onDone: again } })],
])('endless %s are cut off with an error that names the ability', (_, config) => {
  const { world, asc, start, errors } = arena();
  start({ id: 'loop', ...config });
  world.tick(1);
  expect(errors).toEqual([expect.stringContaining('"loop"')]);
  expect(world.stats()).toMatchObject(nothingLeft);
  expect(asc.isActive(start({ id: 'next' }))).toBe(true);
});

test('a cascade that nests across ASCs is cut off', () => {
  const { world, errors } = arena();
  const spread: AbilityDefinition = defineAbility({
    id: 'spread',
    activate: () => void world.createAsc().giveAbilityAndActivateOnce(spread),
  });
  world.createAsc().giveAbilityAndActivateOnce(spread);
  expect(errors).toEqual([expect.stringContaining('Ability "spread" → Ability "spread"')]);
  expect(world.stats()).toMatchObject({ ...nothingLeft, instances: 0 });
});
