// What src/machines relies on in XState. A failure here says what an upgrade has changed.
import { expect, test } from 'vitest';
import * as x from 'xstate';

const inside = (value: object) => value as Record<string, unknown>;
const toggle = x.createMachine({ initial: 'a', states: { a: { on: { go: 'b' } }, b: {} } });

test('an actor and its system have the members that the adapter uses', () => {
  const actor = x.createActor(toggle, { input: 7 } as never);
  for (const name of ['_initState', '_send', '_stop', '_stopProcedure', '_complete', 'update', 'subscribe', 'on'])
    expect(inside(x.Actor.prototype)[name], name).toBeTypeOf('function');
  for (const name of ['_relay', '_sendInspectionEvent', 'inspect'])
    expect(inside(actor.system)[name], name).toBeTypeOf('function');
  expect(Object.keys(actor.system.scheduler).sort()).toEqual(['cancel', 'cancelAll', 'schedule']);
  expect(inside(actor)).toMatchObject({
    options: { input: 7 },
    observers: new Set(),
    _actorScope: { emit: expect.any(Function) },
  });
  expect(inside(actor)['_snapshot']).toBe(actor.getSnapshot());
  expect(
    actor
      .getSnapshot()
      ._nodes.map(({ key }) => key)
      .sort(),
  ).toEqual(['(machine)', 'a']);
  const status = () => inside(actor)['_processingStatus'];
  expect([status(), (actor.start(), status()), (actor.stop(), status())]).toEqual([0, 1, 2]);
});

test("a child is announced before it has a snapshot, with its parent, and its session's id for want of its own", () => {
  const seen: unknown[] = [];
  x.createActor(x.createMachine({ entry: x.spawnChild(toggle) }), {
    inspect({ type, actorRef }) {
      const actor = inside(actorRef);
      if (type === '@xstate.actor' && actor['_parent'])
        seen.push(actor['_snapshot'], actor['id'] === actor['sessionId']);
    },
  });
  expect(seen).toEqual([undefined, true]);
});

test('timers go through the scheduler of the system, which may be replaced', () => {
  const calls: string[] = [];
  const actor = x.createActor(
    x.createMachine({ initial: 'a', states: { a: { after: { 5: 'b' }, on: { go: 'b' } }, b: {} } }),
  );
  const note = (name: string) => () => void calls.push(name);
  actor.system.scheduler = { schedule: note('schedule'), cancel: note('cancel'), cancelAll: note('cancelAll') };
  actor.start().send({ type: 'go' });
  actor.stop();
  expect(calls).toEqual(['schedule', 'cancel', 'cancelAll']);
});

test('each microstep is inspected, and a changed status ends the step there', () => {
  const machine = x.createMachine({ initial: 'a', states: { a: { on: { go: 'b' } }, b: { always: 'c' }, c: {} } });
  const actor = x.createActor(machine, {
    inspect(event) {
      if (event.type === '@xstate.microstep' && event._transitions.length === 1)
        inside(event.snapshot)['status'] = 'stopped';
    },
  });
  actor.start().send({ type: 'go' });
  expect(actor.getSnapshot().value).toBe('b');
});

test('the interpreter selects transitions through getTransitionData', () => {
  const machine = toggle.provide({});
  machine.getTransitionData = () => [];
  expect(x.transition(machine, x.initialTransition(machine)[0], { type: 'go' })[0].value).toBe('a');
});

test('built-in actions and guards carry their parts as properties', () => {
  const parts = (value: object) => Object.keys(value);
  expect(parts(x.assign({}))).toContain('resolve');
  expect(parts(x.enqueueActions(() => {}))).toEqual(expect.arrayContaining(['collect', 'resolve']));
  expect(parts(x.sendTo('a', { type: 'x' }))).toEqual(
    expect.arrayContaining(['delay', 'resolve', 'retryResolve', 'execute']),
  );
  expect({ ...x.spawnChild('a') }).toMatchObject({ type: 'xstate.spawnChild', src: 'a' });
  expect(inside(x.stopChild('a'))['type']).toBe('xstate.stopChild');
  expect(parts(x.and([]))).toEqual(expect.arrayContaining(['check', 'guards']));
});

test('maxIterations stops an always loop, with the message that is looked for', () => {
  const machine = x.createMachine({
    options: { maxIterations: 10 },
    initial: 'a',
    states: { a: { on: { go: 'b' } }, b: { always: 'c' }, c: { always: 'b' } },
  });
  expect(() => x.transition(machine, x.initialTransition(machine)[0], { type: 'go' })).toThrow(
    /^Infinite loop detected/,
  );
});

test('a child stops after the actions of the transition, and without its exit actions', () => {
  const log: string[] = [];
  const child = x.createMachine({
    exit: () => log.push('exit'),
    invoke: { src: x.fromCallback(() => () => log.push('stop')) },
  });
  const machine = x.createMachine({
    initial: 'a',
    states: { a: { invoke: { src: child }, on: { go: { target: 'b', actions: () => log.push('action') } } }, b: {} },
  });
  x.createActor(machine).start().send({ type: 'go' });
  expect(log).toEqual(['action', 'stop']);
});

test('a finished spawned child stays in the snapshot', () => {
  const child = x.createMachine({ initial: 'z', states: { z: { type: 'final' } } });
  const actor = x.createActor(x.createMachine({ entry: x.spawnChild(child, { id: 'c' }) })).start();
  expect(Object.keys(actor.getSnapshot().children)).toEqual(['c']);
});
