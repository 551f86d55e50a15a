import { expect, test } from 'vitest';
import * as x from 'xstate';
import { arena, nothingLeft } from '../asc/arena.js';

type Say = (line: string) => () => void;
type Step = string | number;

/** Plays events and waits on stock XState and as an ability, and expects the same of both. */
function both(build: (say: Say) => object, steps: Step[], expected: string[]) {
  const chart = (lines: string[]) =>
    x.createMachine(build((line) => () => void lines.push(line)) as never) as x.AnyStateMachine;
  const alone: string[] = [];
  const clock = new x.SimulatedClock();
  const actor = x.createActor(chart(alone), { clock });
  actor.on('*', ({ type }) => alone.push(`emit ${type}`));
  actor.subscribe({ complete: () => alone.push(`done ${JSON.stringify(actor.getSnapshot().output)}`) });
  actor.start();

  const { world, asc, give, log, errors } = arena();
  const ability = give({ id: 'chart', machine: chart(log) });
  const instance = Object.values(asc.actor.getSnapshot().children)[0]!;
  instance.on('*', ({ type }) => log.push(`emit ${type}`));
  asc.on('ability.ended', ({ output }) => log.push(`done ${JSON.stringify(output)}`));
  asc.tryActivateAbility(ability);
  for (const step of steps) {
    if (typeof step === 'number') {
      clock.increment(step);
      world.tick(step);
    } else for (const each of [actor, instance]) each.send({ type: step });
    const { status, value } = actor.getSnapshot();
    if (status === 'active') expect(asc.getAbilityInstances()[0]!.matches(value)).toBe(true);
  }
  expect(alone).toEqual(expected);
  expect(log).toEqual(expected);
  asc.cancelAbility(ability);
  expect(errors).toEqual([]);
  expect(world.stats()).toMatchObject(nothingLeft);
  expect(instance.getSnapshot()).toMatchObject({ value: 'inactive' });
  expect(instance.getSnapshot().children).toEqual({});
}
const final = { type: 'final' };
const region = (event: string) => ({ initial: 'a', states: { a: { on: { [event]: 'z' } }, z: final } });
const done = 'done undefined';

test('a wildcard hears events, but not the cancel', () =>
  both(
    (say) => ({
      initial: 'a',
      on: { '*': { actions: say('root') } },
      states: { a: { on: { '*': { actions: say('a') } } } },
    }),
    ['x'],
    ['a'],
  ));

test('a parallel root with a wildcard completes', () =>
  both(
    (say) => ({ type: 'parallel', on: { '*': { actions: say('any') } }, states: { l: region('l'), r: region('r') } }),
    ['l', 'r'],
    ['any', done],
  ));

test('stateIn works by value and by id, inside other guards, and in enqueueActions', () =>
  both(
    (say) => ({
      id: 'm',
      type: 'parallel',
      states: { l: region('l'), r: region('r') },
      on: {
        ask: [
          { guard: x.and([x.stateIn({ l: 'z' }), x.not(x.stateIn('#m.r.z'))]), actions: say('yes') },
          { actions: say('no') },
        ],
        check: { actions: x.enqueueActions(({ check, enqueue }) => enqueue(say(`${check(x.stateIn({ l: 'z' }))}`))) },
      },
    }),
    ['ask', 'check', 'l', 'ask', 'check'],
    ['no', 'false', 'yes', 'true'],
  ));

test('a root transition that re-enters reruns what it reruns alone, and the ability goes on', () =>
  both(
    (say) => ({
      initial: 'a',
      entry: say('in'),
      exit: say('out'),
      on: { again: { target: '.a', reenter: true }, inner: '.a' },
      states: { a: { entry: say('a') } },
    }),
    ['again', 'inner'],
    ['in', 'a', 'out', 'in', 'a', 'a'],
  ));

test('targets by id resolve, and the output is passed on', () =>
  both(
    () => ({
      id: 'm',
      initial: 'a',
      context: { n: 1 },
      output: ({ context, event }: { context: { n: number }; event: { output: number } }) => [context.n, event.output],
      states: {
        a: { on: { go: '#m.b' } },
        b: { on: { go: '#last' } },
        c: { id: 'last', ...final, entry: x.assign({ n: 2 }), output: 7 },
      },
    }),
    ['go', 'go'],
    ['done [2,7]'],
  ));

test('a final state runs its entry and every exit, in order', () =>
  both(
    (say) => ({
      initial: 'a',
      exit: say('root out'),
      states: { a: { exit: say('a out'), always: 'z' }, z: { ...final, entry: say('z'), exit: say('z out') } },
    }),
    [],
    ['a out', 'z', 'z out', 'root out', done],
  ));

test('history returns to the state that was left', () =>
  both(
    (say) => ({
      initial: 'on',
      states: {
        on: {
          initial: 'a',
          on: { pause: 'off' },
          states: { a: { on: { go: 'b' } }, b: { entry: say('b') }, h: { type: 'history' } },
        },
        off: { on: { resume: 'on.h' } },
      },
    }),
    ['go', 'pause', 'resume'],
    ['b', 'b'],
  ));

test('a function context may spawn, and delayed sendTo, sendParent, emit and cancel work', () =>
  both(
    (say) => ({
      context: ({ spawn }: { spawn: (logic: unknown, options: object) => unknown }) => ({
        echo: spawn(x.createMachine({ on: { ping: { actions: x.sendParent({ type: 'pong' }) } } }), { id: 'echo' }),
      }),
      entry: [
        x.sendTo('echo', { type: 'ping' }, { delay: 10 }),
        x.raise({ type: 'late' }, { delay: 20, id: 'late' }),
        x.raise({ type: 'late' }, { delay: 30 }),
        x.raise({ type: 'late' }, { delay: 9000 }),
      ],
      on: { pong: { actions: [x.emit({ type: 'heard' }), x.cancel('late')] }, late: { actions: say('late') } },
    }),
    [10, 10, 10],
    ['emit heard', 'late'],
  ));

test('an invoked chart has its own timers and output, and a callback is cleaned up', () =>
  both(
    (say) => ({
      initial: 'a',
      states: {
        a: {
          invoke: [
            {
              src: x.createMachine({ initial: 'a', states: { a: { after: { 5: 'z' } }, z: { type: 'final' } } }),
              onDone: 'b',
            },
            { src: x.fromCallback(() => (say('start')(), say('stop'))) },
          ],
        },
        b: { entry: say('b'), after: { 5: 'z' } },
        z: final,
      },
    }),
    [5, 5],
    ['start', 'b', 'stop', done],
  ));

test('onError takes the error of a child, and onDone the end of a compound state', () =>
  both(
    (say) => ({
      initial: 'a',
      states: {
        a: {
          invoke: {
            src: x.fromCallback(() => {
              throw new Error('boom');
            }),
            onError: { target: 'b', actions: say('caught') },
          },
        },
        b: { ...region('go'), onDone: 'z' },
        z: final,
      },
    }),
    ['go'],
    ['caught', done],
  ));

test('a child with a systemId is found, and its id is free for the next activation', () => {
  const { asc, give, log, errors } = arena();
  const machine = x.createMachine({
    invoke: { systemId: 'ear', src: x.fromCallback(({ receive }) => receive(({ type }) => log.push(type))) },
    on: { go: { actions: x.sendTo(({ system }) => system.get('ear'), { type: 'hello' }) } },
  });
  const ability = give({ id: 'a', machine });
  for (let i = 0; i < 2; i++) {
    asc.tryActivateAbility(ability);
    asc.getAbilityInstances()[0]!.actor!.send({ type: 'go' });
    asc.cancelAbility(ability);
  }
  expect([log, errors]).toEqual([['hello', 'hello'], []]);
});

test('children spawned without ids are all kept, and all stopped at the end', () => {
  const { asc, start, log } = arena();
  const child = x.fromCallback(() => () => log.push('stop'));
  const machine = x.createMachine({
    entry: [x.spawnChild(child), x.spawnChild(child), x.assign(({ spawn }) => ({ ref: spawn(child) }))],
  });
  const ability = start({ id: 'a', machine });
  expect(Object.keys(asc.getAbilityInstances()[0]!.actor!.getSnapshot().children)).toEqual([
    'child:1',
    'child:2',
    'child:3',
  ]);
  asc.cancelAbility(ability);
  expect(log).toEqual(['stop', 'stop', 'stop']);
});

test.each([
  [false, ['a 1', 'a 1']],
  [true, ['a 1', 'b 2']],
])('with keepContext %s, two activations begin as %j', (keepContext, expected) => {
  const { asc, give, log } = arena();
  const note =
    (state: string) =>
    ({ context }: { context: { seen: number[] } }) =>
      log.push(`${state} ${context.seen.push(0)}`);
  const machine = x.createMachine({
    context: { seen: [] as number[] },
    initial: 'choose',
    states: {
      choose: { always: 'on.h' },
      on: {
        initial: 'a',
        states: {
          a: { entry: note('a'), on: { go: 'c' } },
          c: { entry: () => {}, on: { back: 'a' } },
          h: { type: 'history' },
        },
      },
    },
  });
  const ability = give({ id: 'a', machine, keepContext });
  for (let i = 0; i < 2; i++) {
    asc.tryActivateAbility(ability);
    const running = asc.getAbilityInstances()[0]!;
    if (running.matches({ on: 'c' })) log.push(`b ${running.actor!.getSnapshot().context.seen.length + 1}`);
    running.actor!.send({ type: 'go' });
    asc.cancelAbility(ability);
  }
  expect(log).toEqual(expected);
});

test("unlike alone, a target that names the root's id runs the root's exit too", () => {
  const { asc, start, log } = arena();
  const machine = x.createMachine({
    id: 'm',
    initial: 'a',
    entry: () => log.push('in'),
    exit: () => log.push('out'),
    states: { a: { on: { reset: '#m' } } },
  });
  x.createActor(machine).start().send({ type: 'reset' });
  expect(log.splice(0)).toEqual(['in', 'in']);
  const ability = start({ id: 'a', machine });
  asc.getAbilityInstances()[0]!.actor!.send({ type: 'reset' });
  expect([log, asc.isActive(ability)]).toEqual([['in', 'out', 'in'], true]);
});

test('an ASC with a running chart can be persisted as JSON', () => {
  const { asc, start } = arena();
  start({ id: 'a', machine: x.createMachine({ context: { n: 1 }, initial: 'b', states: { b: {} } }) });
  expect(JSON.parse(JSON.stringify(asc.actor.getPersistedSnapshot())).children['a:1'].snapshot).toMatchObject({
    value: { active: 'b' },
    context: { n: 1, ability: { ability: 'a', asc: 'hero' } },
  });
});
