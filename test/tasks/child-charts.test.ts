import { describe, expect, test } from 'vitest';
import { assign, createMachine, spawnChild, type AnyEventObject } from 'xstate';
import {
  createWorld,
  defineAbility,
  defineTask,
  radius,
  repeat,
  restoreWorld,
  spawnActor,
  waitDelay,
  waitGameplayEvent,
  waitTargetData,
} from 'xstate-abilities';

const wrap = (src: unknown) =>
  createMachine({
    invoke: { src: src as never, input: ({ context }) => context },
    context: ({ input }) => input ?? {},
  });
const depths = [0, 1, 2];

describe.each(depths)('tasks in a chart that is %i below the ability', (depth) => {
  function run(config: object, actors: object) {
    let machine: any = createMachine(config as never, { actors } as never);
    for (let level = 0; level < depth; level++) machine = wrap(machine);
    const ability = defineAbility({ id: 'nested', machine });
    const world = createWorld({ spatial: { spawn: () => 'crate' } });
    const asc = world.createAsc({ id: 'hero' });
    asc.giveAbilityAndActivateOnce(ability);
    return { world, asc, ability };
  }
  const noting =
    (log: string[]) =>
    ({ event }: { event: AnyEventObject }) =>
      void log.push(event['name'] ?? event.type);

  test('are not heard once their state is left', () => {
    const log: string[] = [];
    const invoke = ['first', 'second'].map((id) => ({ id, src: 'repeat', input: { interval: 100 } }));
    const states = {
      idle: { after: { 1: 'early' } },
      early: { invoke, on: { 'repeat.performed': 'late' } },
      late: { on: { 'repeat.performed': { actions: noting(log) } } },
    };
    const { world } = run({ initial: 'idle', states }, { repeat });
    world.tick(1);
    expect([log, world.stats().tasks]).toEqual([[], 0]);
  });

  test.each([
    ['spawnActor', { actor: 'crate' }, 'spawn.succeeded'],
    ['waitTargetData', { targeter: radius({ radius: 1 }) }, 'target.valid'],
  ])('do not finish a later task with the same id: %s', (src, input, type) => {
    const log: string[] = [];
    const states = {
      early: { invoke: { id: 'it', src, input }, on: { [type]: 'late' } },
      late: { invoke: { id: 'it', src: 'waitDelay', input: { ms: 100 }, onDone: { actions: noting(log) } } },
    };
    const { world } = run({ initial: 'early', states }, { spawnActor, waitTargetData, waitDelay });
    world.tick(99);
    expect(log).toEqual([]);
    world.tick(1);
    expect(log).toEqual(['xstate.done.actor.it']);
  });

  test.each([false, true])('stop newest first, before those of the next state start (restored: %s)', (restores) => {
    const log: string[] = [];
    const probe = defineTask({
      id: 'probe',
      start: ({ name }) => void log.push(`start ${name}`),
      stop: ({ name }) => void log.push(`stop ${name}`),
    });
    const invoke = (...ids: string[]) => ids.map((id) => ({ id, src: 'probe' }));
    const states = { early: { invoke: invoke('a', 'b'), after: { 10: 'late' } }, late: { invoke: invoke('c') } };
    const { world, ability } = run({ initial: 'early', states }, { probe });
    (restores ? restoreWorld(world.save(), { definitions: [ability] }) : world).tick(10);
    expect(log).toEqual(['start a', 'start b', 'stop b', 'stop a', 'start c']);
  });

  test('are all heard when they are spawned without an id, also after a restore', () => {
    const log: string[] = [];
    const entry = ['a', 'b'].map((name) => spawnChild('repeat', { input: { name, interval: 10, count: 3 } }));
    const { world, ability } = run({ entry, on: { 'repeat.performed': { actions: noting(log) } } }, { repeat });
    world.tick(10);
    const loaded = restoreWorld(world.save(), { definitions: [ability] });
    loaded.tick(10);
    expect([log.join(''), loaded.stats().tasks]).toEqual(['ababab', 0]);
    expect(restoreWorld(loaded.save(), { definitions: [ability] }).stats().activeAbilities).toBe(1);
  });

  test('are not heard after the ability is cancelled', () => {
    const log: string[] = [];
    let cancel = () => {};
    const invoke = ['first', 'second'].map((id) => ({ id, src: 'repeat', input: { interval: 100 } }));
    const states = {
      idle: { after: { 1: 'busy' } },
      busy: { invoke, on: { 'repeat.performed': { actions: [noting(log), () => cancel()] } } },
    };
    const { world, asc, ability } = run({ initial: 'idle', states }, { repeat });
    cancel = () => void asc.cancelAbility(ability);
    world.tick(1);
    expect([log, world.stats().tasks]).toEqual([['first'], 0]);
  });

  test('miss what the entry actions of the first state cause', () => {
    const log: string[] = [];
    const config = {
      context: ({ input }: any) => ({ ...input }),
      entry: ({ context }: any) => context.ability.asc.sendGameplayEvent('Hit'),
      invoke: { id: 'it', src: 'waitGameplayEvent', input: { tag: 'Hit' }, onDone: { actions: noting(log) } },
    };
    const { asc } = run(config, { waitGameplayEvent });
    expect(log).toEqual([]);
    asc.sendGameplayEvent('Hit');
    expect(log).toEqual(['xstate.done.actor.it']);
  });

  test('start when the context spawns them, beside a plain chart', () => {
    const log: string[] = [];
    const plain = createMachine({ entry: () => void log.push('plain') });
    const context = ({ spawn }: any) => ({ ref: spawn('repeat', { input: { name: 'task', interval: 10 } }) });
    run({ context, invoke: { src: 'plain' }, on: { 'repeat.performed': { actions: noting(log) } } }, { repeat, plain });
    expect(log.sort()).toEqual(['plain', 'task']);
  });

  test('stop with a chart that throws, when its parent handles the error', () => {
    const fault = () => {
      throw new Error('broken');
    };
    const inner = createMachine({ invoke: { src: waitDelay, input: { ms: 100 } }, after: { 10: { actions: fault } } });
    const log: string[] = [];
    const { world } = run({ invoke: { id: 'it', src: 'inner', onError: { actions: noting(log) } } }, { inner });
    world.tick(10);
    expect(log).toEqual(['xstate.error.actor.it']);
    expect(world.stats()).toMatchObject({ activeAbilities: 1, tasks: 0, timers: 0 });
  });

  test('come back in a chart that was spawned by its logic, and not by its name', () => {
    const inner = createMachine({ invoke: { src: waitDelay, input: { ms: 100 } } });
    const { world, ability } = run({ entry: assign({ ref: ({ spawn }) => spawn(inner) }) }, { inner });
    const loaded = restoreWorld(world.save(), { definitions: [ability] });
    expect(loaded.stats().tasks).toBe(1);
    loaded.tick(100);
    expect(loaded.stats().tasks).toBe(0);
  });

  test('give their results to a restored chart once, and to no later state', () => {
    const log: string[] = [];
    const aim = { targeter: radius({ radius: 1 }), confirmation: 'userConfirmed' };
    const invoke = { id: 'it', src: 'waitTargetData', input: aim, onDone: { actions: noting(log) } };
    const states = { early: { invoke, on: { 'target.valid': 'late' } }, late: { invoke } };
    const { world, ability } = run({ initial: 'early', states }, { waitTargetData });
    const asc = restoreWorld(world.save(), { definitions: [ability] }).getAsc('hero')!;
    asc.confirmInput();
    asc.confirmInput();
    expect(log).toEqual(['xstate.done.actor.it']);
  });

  test('stop with a chart that reaches its final state', () => {
    const entry = spawnChild('repeat', { input: { interval: 100 } });
    const states = { busy: { entry: [entry, entry], after: { 10: 'done' } }, done: { type: 'final' } };
    const { world } = run({ initial: 'busy', states }, { repeat });
    world.tick(10);
    expect(world.stats()).toMatchObject({ tasks: 0, timers: 0 });
  });
});
