// What src/machines/xstate relies on in XState. A failure here says what an upgrade has changed.
import { expect, test } from 'vitest';
import * as x from 'xstate';
import { createChildActor } from '../../src/machines/xstate/bare-actor.js';
import { resolveInvokesOnce } from '../../src/machines/xstate/invokes.js';

const inside = (value: object) => value as Record<string, unknown>;
const toggle = x.createMachine({ initial: 'a', states: { a: { on: { go: 'b' } }, b: {} } });

test('an actor and its system have the members that the adapter uses', () => {
  const actor = x.createActor(toggle, { input: 7 } as never);
  for (const name of ['_send', '_stop', '_stopProcedure', '_complete', 'update', 'subscribe', 'on'])
    expect(inside(x.Actor.prototype)[name], name).toBeTypeOf('function');
  for (const name of ['_relay', '_sendInspectionEvent', '_unregister', 'inspect'])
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

test('routes are transitions of the root, which work from another state when moved there', () => {
  const machine = x.createMachine({
    initial: 'p',
    states: { p: { initial: 'a', states: { a: {}, b: { id: 'b', route: {} } } } },
  });
  const source = machine.root.states['p']!;
  source.transitions.set(
    'xstate.route',
    machine.root.transitions.get('xstate.route')!.map((route) => ({ ...route, source })),
  );
  machine.root.transitions.delete('xstate.route');
  const actor = x.createActor(machine).start();
  actor.send({ type: 'xstate.route', to: '#b' } as never);
  expect(actor.getSnapshot().value).toEqual({ p: 'b' });
});

test('an actor keeps a snapshot that its logic cannot restore, and runs whatever logic it has at the time', () => {
  const snapshot = x.initialTransition(toggle)[0];
  const actor = x.createActor({} as typeof toggle, { snapshot });
  expect(actor.getSnapshot()).toBe(snapshot);
  inside(actor)['logic'] = toggle;
  actor.start().send({ type: 'go' });
  expect(actor.getSnapshot().value).toBe('b');
});

test("a chart's getInitialSnapshot and start may be replaced, and are given the actor", () => {
  const seen: unknown[] = [];
  const machine = toggle.provide({});
  const { getInitialSnapshot } = machine;
  machine.getInitialSnapshot = (scope) => (seen.push(scope.self), getInitialSnapshot(scope));
  inside(machine)['start'] = (_: unknown, scope: x.AnyActorScope) => seen.push(scope.self);
  const actor = x.createActor(machine).start();
  expect(seen.map((each) => each === actor)).toEqual([true, true]);
});

test("a child spawned without an id is keyed 'undefined'", () => {
  const actor = x.createActor(x.createMachine({ entry: x.spawnChild(toggle) }));
  expect(Object.keys(actor.getSnapshot().children)).toEqual(['undefined']);
});

test('invokes, and the events of children, states and delays, are named by their place', () => {
  const invoke = [{ src: toggle }, { src: toggle, onDone: {}, onError: {}, onSnapshot: {} }];
  const machine = x.createMachine({ id: 'm', initial: 'a', states: { a: { invoke, after: { 5: {} }, onDone: {} } } });
  const children = Object.values(x.createActor(machine).getSnapshot().children);
  expect(children.map((child) => [child!.id, child!.src])).toEqual([
    ['0.m.a', 'xstate.invoke.0.m.a'],
    ['1.m.a', 'xstate.invoke.1.m.a'],
  ]);
  expect([...machine.root.states['a']!.transitions.keys()].sort()).toEqual([
    'xstate.after.5.m.a',
    'xstate.done.actor.1.m.a',
    'xstate.done.state.m.a',
    'xstate.error.actor.1.m.a',
    'xstate.snapshot.1.m.a',
  ]);
});

test('a send to an unknown child throws the message that is looked for', () => {
  expect(x.initialTransition(x.createMachine({ entry: x.sendTo('it', { type: 'x' }) }))[0].error).toMatchObject({
    message: expect.stringMatching(/^Unable to send event to actor 'it' from machine/),
  });
});

test('a child is announced before it claims its systemId, and one that is set later is claimed at the start', () => {
  const holders: unknown[] = [];
  const parent = x.createActor(toggle);
  parent.system.inspect(({ type }) => type === '@xstate.actor' && holders.push(parent.system.get('one')));
  const child = x.createActor(toggle, { parent, systemId: 'one' });
  expect(() => x.createActor(toggle, { parent, systemId: 'one' })).toThrow('already exists');
  expect(holders).toEqual([undefined, child]);
  parent.system._unregister(child);
  const late = Object.assign(x.createActor(toggle, { parent }), { systemId: 'one' }).start();
  expect(parent.system.get('one')).toBe(late);
});

test('a running actor takes its next step with whatever logic and snapshot it has been given, and keeps its subscribers', () => {
  const next = x.createMachine({ initial: 'c', states: { c: { on: { go: 'd' } }, d: {} } });
  const seen: unknown[] = [];
  const actor = x.createActor(toggle).start();
  actor.subscribe(({ value }) => seen.push(value));
  Object.assign(actor, { logic: next, _snapshot: x.initialTransition(next)[0] });
  actor.send({ type: 'go' });
  expect(seen).toEqual(['d']);
  expect(actor.getSnapshot().machine).toBe(next);
});

test("each after is an entry action that carries its event's type and its delay, and starts the timer wherever it is run", () => {
  const machine = x.createMachine({
    id: 'm',
    initial: 'a',
    states: { a: { entry: () => {}, after: { 5: {}, slow: {} } } },
  });
  const entry = machine.root.states['a']!.entry;
  expect(entry.map((action) => [inside(action as object)['id'], inside(action as object)['delay']])).toEqual([
    [undefined, undefined],
    ['xstate.after.5.m.a', 5],
    ['xstate.after.slow.m.a', 'slow'],
  ]);
  const scheduled: unknown[] = [];
  const actions = x.enqueueActions(({ enqueue }) => enqueue(entry[1] as never));
  const actor = x.createActor(x.createMachine({ on: { go: { actions } } }));
  actor.system.scheduler.schedule = (_source, _target, event, delay, id) => void scheduled.push(event, delay, id);
  actor.start().send({ type: 'go' });
  expect(scheduled).toEqual([{ type: 'xstate.after.5.m.a' }, 5, 'xstate.after.5.m.a']);
});

test("a child spawned from a state's invoke is as good as invoked: it has its input, is heard, and stops at the exit", () => {
  const log: unknown[] = [];
  const child = x.fromCallback(({ input }) => (log.push(input), () => log.push('stop')));
  const again = x.enqueueActions(({ enqueue }) => {
    for (const invoke of machine.root.states['a']!.invoke)
      enqueue(x.spawnChild(invoke.src as never, { ...invoke, syncSnapshot: !!invoke.onSnapshot } as never) as never);
  });
  const machine: x.AnyStateMachine = x.createMachine({
    id: 'm',
    initial: 'a',
    states: {
      a: {
        invoke: { src: child, systemId: 'it', input: () => 7, onSnapshot: { actions: () => log.push('heard') } },
        on: { again: { actions: again }, go: 'b' },
      },
      b: {},
    },
  });
  const actor = x.createActor(machine, { snapshot: machine.resolveState({ value: 'a', context: {} }) }).start();
  expect(log).toEqual([]);
  actor.send({ type: 'again' });
  expect(actor.getSnapshot().children).toEqual({ '0.m.a': actor.system.get('it') });
  actor.send({ type: 'go' });
  expect(log).toEqual([7, 'heard', 'stop']);
});

test('a state has an always only if it was given one, and any step that is taken tries it', () => {
  const machine = x.createMachine({ initial: 'a', on: { go: {} }, states: { a: { always: 'b' }, b: {} } });
  expect(Object.values(machine.root.states).map(({ always }) => always?.length)).toEqual([1, undefined]);
  const actor = x.createActor(machine, { snapshot: machine.resolveState({ value: 'a' }) }).start();
  expect(actor.getSnapshot().value).toBe('a');
  actor.send({ type: 'go' });
  expect(actor.getSnapshot().value).toBe('b');
});

test('a child that is placed after it is made has the fields of one that XState made in that place', () => {
  const parent = x.createActor(x.createMachine({}));
  const logic = x.createMachine({});
  const placement = { id: 'child', parent, src: 'named' };
  const fieldsOf = ({ _actorScope, options: _options, ...actor }: any) =>
    [actor, _actorScope].map((holder) =>
      Object.entries(holder).map(([name, value]) =>
        [parent, parent.system, logic, 'child', 'named'].includes(value as never)
          ? [name, value]
          : [name, typeof value],
      ),
    );
  expect(fieldsOf(createChildActor(logic, placement))).toEqual(fieldsOf(x.createActor(logic, placement)));
});

test("the interpreter reads a state's invoke, entry and exit as it enters and leaves, and lets an entry action name a coming child", () => {
  const heard: string[] = [];
  const child = x.fromCallback(({ receive }) => (receive(({ type }) => heard.push(type)), () => heard.push('stopped')));
  const chart = () =>
    x.setup({ actors: { child } }).createMachine({
      initial: 'a',
      states: {
        a: { on: { go: 'b' } },
        b: { entry: x.sendTo('kid', { type: 'hello' }), invoke: { id: 'kid', src: 'child' }, on: { go: 'a' } },
      },
    });
  function play(machine: ReturnType<typeof chart>) {
    const actions: string[] = [];
    const inspect = (event: x.InspectionEvent) =>
      void (
        event.type === '@xstate.action' && actions.push(`${event.action.type} ${Object.keys(event.action.params!)[0]}`)
      );
    const actor = x.createActor(machine, { inspect }).start();
    const children = [1, 2].map(() => (actor.send({ type: 'go' }), Object.keys(actor.getSnapshot().children)));
    return {
      actions,
      children,
      heard: heard.splice(0),
      definition: JSON.stringify(machine.definition.states.b.invoke),
    };
  }
  const resolvedOnce = chart();
  resolveInvokesOnce(resolvedOnce.root);
  const stock = play(chart());
  expect(stock).toMatchObject({ children: [['kid'], []], heard: ['hello', 'stopped'] });
  expect(play(resolvedOnce)).toEqual(stock);
});

test('the interpreter calls the methods of its scope on it, and needs nothing of the executor that it wraps', () => {
  const calls: string[] = [];
  const machine = x.createMachine({ on: { go: { actions: [() => {}, x.emit({ type: 'out' })] } } });
  const actor = x.createActor(machine);
  const scope = {
    self: actor,
    system: actor.system,
    defer(run: () => void) {
      calls.push(`defer ${this === scope}`);
      run();
    },
    emit() {
      calls.push(`emit ${this === scope}`);
    },
    get actionExecutor() {
      return function (this: unknown, { exec, info, params }: any) {
        calls.push(`execute ${this === scope}`);
        exec(info, params);
      };
    },
    set actionExecutor(_wrapped) {},
  };
  machine.transition(actor.getSnapshot(), { type: 'go' }, scope as never);
  expect(calls).toEqual(['execute true', 'execute true', 'defer true', 'emit true']);
});
