// The model-based test walks every state and event. These are the cases that it leaves out.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { assign } from 'xstate';
import { createWorld, defineAbility, defineTargeter, radius, setupAbility, waitTargetData } from 'xstate-abilities';
import type { TargetData, TargeterConfig } from 'xstate-abilities';
import { actors, at, location, runTask, serverTakes } from './arena.js';

const own = (hooks: Partial<TargeterConfig> = {}) => defineTargeter({ id: 'own', produce: () => [], ...hooks })();
const valid = (data: unknown) => ({ type: 'target.valid', name: 'task', data });

describe('a targeter that decides', () => {
  function swing() {
    const stops: number[] = [];
    const hitbox = own({
      produce: () => undefined,
      update({ world, asc, elapsed, confirm, cancel }) {
        const struck = world.spatial.overlap(world.spatial.positionOf(asc), 1).filter((other) => other !== asc);
        for (const { id } of struck) confirm([{ kind: 'actors', ids: [id] }]);
        if (elapsed >= 2000) cancel();
      },
      stop: ({ world }) => stops.push(world.now),
    });
    const bodies = { b: at(5), c: at(5) };
    return { ...runTask(waitTargetData, { targeter: hitbox, confirmation: 'custom' }, { bodies }), bodies, stops };
  }

  test('gives one result for its first hit, and stops at that moment', () => {
    const { world, heard, bodies, stops } = swing();
    for (let now = 100; now <= 2500; now += 100) {
      if (now === 500) bodies.b.position.x = 1;
      if (now === 700) bodies.c.position.x = 1;
      world.tick(100);
    }
    expect(heard).toEqual([valid([actors('b')]), { type: 'done' }]);
    expect(stops).toEqual([500]);
  });

  test('gives one result when it confirms twice in a tick', () => {
    const { world, heard, bodies } = swing();
    bodies.b.position.x = bodies.c.position.x = 1;
    world.tick(100);
    expect(heard).toEqual([valid([actors('b')]), { type: 'done' }]);
  });

  test('cancels when its time is up', () => {
    const { world, types, stops } = swing();
    for (let n = 0; n < 3; n++) world.tick(1000);
    expect([types(), stops]).toEqual([['target.cancelled'], [2000]]);
  });

  test('while it starts is heard before the instant confirm', () => {
    const cancelling = runTask(waitTargetData, { targeter: own({ start: ({ cancel }) => cancel() }) });
    expect(cancelling.types()).toEqual(['target.cancelled']);
    const confirming = runTask(waitTargetData, { targeter: own({ start: ({ confirm }) => confirm([location(1)]) }) });
    expect(confirming.heard).toEqual([valid([location(1)]), { type: 'done' }]);
  });
});

test('customMulti keeps one targeter, with its state, for all its results', () => {
  const counter = defineTargeter<object, number>({
    id: 'counter',
    start: (targeting) => void (targeting.state = 0),
    produce: (targeting) => [{ kind: 'count', n: ++targeting.state }],
  });
  const { ability, heard } = runTask(waitTargetData, { targeter: counter(), confirmation: 'customMulti' });
  for (const endTask of [false, false, true, false]) ability.confirmTaskByInstanceName('task', endTask);
  expect(heard).toEqual([...[1, 2, 3].map((n) => valid([{ kind: 'count', n }])), { type: 'done' }]);
});

test.each(['start', 'update', 'produce', 'preview', 'stop'])('a throw from %s cancels the ability', (hook) => {
  const stop = vi.fn();
  const targeter = own({
    stop,
    [hook]: () => {
      if (hook === 'stop') stop();
      throw new Error('broken');
    },
  });
  const { world, me, errors } = runTask(waitTargetData, { targeter, confirmation: 'userConfirmed' });
  world.tick(1);
  me.getTargetPreviews();
  me.confirmInput();
  expect(errors).toEqual(['broken']);
  expect(stop).toHaveBeenCalledOnce();
  expect(world.stats()).toMatchObject({ activeAbilities: 0, tasks: 0 });
});

test.each([
  [{ targeter: radius }, 'input.targeter must be a call of a targeter, such as radius({ radius: 5 }), not a function.'],
  [{ targeter: own(), confirmation: 'userConfirm' }, 'Did you mean "userConfirmed"?'],
  [{ targeter: own({ produce: () => [location(NaN)] }) }, 'the data of the targeter "own"[0].to.x is NaN'],
  [{ targeter: { targeter: 'cone', params: {} } }, 'Targeter "cone": this world does not know it.'],
  [{ targeter: { targeter: 'radius', params: {} } }, 'input.targeter.params.radius is required.'],
])('a mistake cancels the ability and is named: %$', (input, message) => {
  const { errors, heard, world } = runTask(waitTargetData, input, { definitions: [radius] });
  expect(errors).toEqual([expect.stringContaining(message)]);
  expect([heard, world.stats().activeAbilities]).toEqual([[], 0]);
});

test('a copy of a targeter works in a world that lists its definition', () => {
  const targeter: unknown = JSON.parse(JSON.stringify(radius({ radius: 5 })));
  const { heard } = runTask(waitTargetData, { targeter }, { definitions: [radius], bodies: { a: at(1) } });
  expect(heard[0]).toEqual(valid([actors('a')]));
});

test('the preview names its task and targeter, follows the world, and goes with the task', () => {
  const a = at(9);
  const input = { targeter: radius({ radius: 5 }), confirmation: 'userConfirmed' };
  const { me } = runTask(waitTargetData, input, { bodies: { a } });
  expect(me.getTargetPreviews()).toMatchObject([
    { name: 'task', targeter: 'radius', params: { radius: 5 }, targets: [] },
  ]);
  a.position.x = 1;
  expect(me.getTargetPreviews()).toMatchObject([{ targets: ['a'] }]);
  me.cancelInput();
  expect(me.getTargetPreviews()).toEqual([]);
  expect(runTask(waitTargetData, input, { side: 'server' }).me.getTargetPreviews()).toEqual([]);
});

test('one press of confirm answers one of two aiming states in a row, with no warning from XState', () => {
  const warn = vi.spyOn(console, 'warn');
  onTestFinished(() => warn.mockRestore());
  const invoke = { src: 'waitTargetData', input: { targeter: own(), confirmation: 'userConfirmed' } } as const;
  const portal = defineAbility({
    id: 'portal',
    machine: setupAbility({ context: { entrance: [] as TargetData }, actors: { waitTargetData } }).createMachine({
      initial: 'entrance',
      states: {
        entrance: {
          invoke,
          on: { 'target.valid': { target: 'exit', actions: assign({ entrance: ({ event }) => event.data }) } },
        },
        exit: { invoke, on: { 'target.valid': 'open' } },
        open: { type: 'final' },
      },
    }),
  });
  const mage = createWorld().createAsc();
  mage.giveAbility(portal);
  mage.tryActivateAbility(portal);
  expect([1, 2].map(() => (mage.confirmInput(), mage.isActive(portal)))).toEqual([true, false]);
  expect(warn).not.toHaveBeenCalled();
});

describe('across the network', () => {
  test('with produceOnServer a client sends no data, and the server ignores any that it gets', () => {
    const input = { targeter: own({ produce: () => [location(1)], produceOnServer: true }) };
    expect(runTask(waitTargetData, input, { side: 'client' }).signals).toEqual([[false]]);
    const { receive, heard } = runTask(waitTargetData, input, { side: 'server' });
    receive([false, [location(99)]]);
    expect(heard[0]).toEqual(valid([location(1)]));
  });

  test('validate may replace the data', () => {
    const targeter = own({ validate: (_, data) => data.slice(0, 1) });
    const { receive, heard } = runTask(waitTargetData, { targeter }, { side: 'server' });
    receive([false, [location(1), location(2)]]);
    expect(heard[0]).toEqual(valid([location(1)]));
  });

  test('validate never sees data that is not JSON with kinds', () => {
    const validate = vi.fn(() => true);
    const claims = [[location(Infinity)], [{ kind: '' }], [{ kind: 'own', map: new Map() }], 'text'];
    expect(claims.filter((data) => serverTakes(own({ validate }), data))).toEqual([]);
    expect(validate).not.toHaveBeenCalled();
  });

  test('without validate the server trusts the client, and warns once', () => {
    const input = { targeter: own(), confirmation: 'customMulti' };
    const { receive, types, warnings } = runTask(waitTargetData, input, { side: 'server' });
    for (const x of [1, 2]) receive([false, [location(x)]]);
    expect(types()).toEqual(['target.valid', 'target.valid']);
    expect(warnings).toEqual([`Targeter "own" has no "validate", so the server takes a client's data on trust.`]);
  });
});
