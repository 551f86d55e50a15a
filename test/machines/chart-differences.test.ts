// Each chart is run alone and as an ability. docs/chart-differences.md lists the cases in which the two may differ.
import { describe, expect, test } from 'vitest';
import * as x from 'xstate';
import { setupAbility } from 'xstate-abilities';
import { arena, nothingLeft } from '../asc/arena.js';

/** Makes an action that logs a line, or what a function makes of the action's arguments. */
type Say = (line: string | ((args: any) => unknown)) => (args?: any) => void;
/** An event's type, or milliseconds to wait. */
type Step = string | number;
type Build = (say: Say) => object;

const sayTo =
  (log: string[]): Say =>
  (line) =>
  (args) =>
    void log.push(typeof line === 'string' ? line : String(line(args)));
const chartOf = (made: object) => (made instanceof x.StateMachine ? made : x.createMachine(made as never));

function alone(build: Build, steps: Step[]): string[] {
  const log: string[] = [];
  const clock = new x.SimulatedClock();
  const actor = x.createActor(chartOf(build(sayTo(log))) as x.AnyStateMachine, { clock });
  actor.subscribe({ error: () => log.push('error') });
  actor.start();
  for (const step of steps) {
    if (typeof step === 'number') clock.increment(step);
    else actor.send({ type: step });
  }
  return actor.getSnapshot().status === 'active' ? log : [...log, 'over'];
}

function inAbility(build: Build, steps: Step[]): string[] {
  const { world, asc, give, log } = arena({ onError: () => log.push('error') });
  const ability = give({ id: 'chart', machine: chartOf(build(sayTo(log))) as x.AnyStateMachine });
  const actor = Object.values(asc.actor.getSnapshot().children)[0]!;
  asc.tryActivateAbility(ability);
  for (const step of steps) {
    if (typeof step === 'number') world.tick(step);
    else actor.send({ type: step });
  }
  const result = asc.isActive(ability) ? [...log] : [...log, 'over'];
  asc.cancelAbility(ability);
  expect([asc.isActive(ability), world.stats()]).toMatchObject([false, nothingLeft]);
  return result;
}

const final = { type: 'final' } as const;
const brief = x.createMachine({ initial: 'a', states: { a: { after: { 5: 'z' } }, z: final } });
const failing = x.fromCallback(() => {
  throw new Error('boom');
});
const poke = (id: string) => x.sendTo(id, { type: 'poke' });
const twoStates = (a: object, b: object = {}) => ({ initial: 'a', states: { a, b } });
const counting = (to: number, say: Say, options?: object) => ({
  options,
  context: { n: 0 },
  ...twoStates(
    {
      always: [
        { guard: ({ context }: any) => context.n === to, target: 'b' },
        { actions: x.assign({ n: ({ context }: any) => context.n + 1 }) },
      ],
    },
    { entry: say('counted') },
  ),
});

describe('alone and in an ability alike', () => {
  test.each<[string, Build, Step[], string[]]>([
    [
      'a send to a spawned child that has finished does nothing',
      (say) => ({ entry: x.spawnChild(brief, { id: 'it' }), on: { go: { actions: [poke('it'), say('went on')] } } }),
      [5, 'go'],
      ['went on'],
    ],
    [
      'so does one that is forwarded, delayed, enqueued or aimed by a function',
      (say) => ({
        entry: x.assign(({ spawn }) => ({ child: spawn(brief) })),
        on: {
          go: {
            actions: [
              x.forwardTo(({ context }: any) => context.child.id),
              x.sendTo(({ context }: any) => context.child.id, { type: 'poke' }, { delay: 1 }),
              x.enqueueActions(({ enqueue, context }: any) => enqueue.sendTo(context.child.id, { type: 'poke' })),
              say('went on'),
            ],
          },
        },
      }),
      [5, 'go', 1],
      ['went on'],
    ],
    [
      'an exit action may send to the invoked child whose end it follows',
      (say) => twoStates({ invoke: { id: 'it', src: brief, onDone: 'b' }, exit: poke('it') }, { entry: say('b') }),
      [5],
      ['b'],
    ],
    [
      'a send to a child that never was is an error',
      () => ({ entry: x.spawnChild(brief, { id: 'it' }), on: { go: { actions: poke('ti') } } }),
      [5, 'go'],
      ['error', 'over'],
    ],
    [
      'a send to the child of a state that was left is an error',
      () => twoStates({ invoke: { id: 'it', src: brief, onDone: 'b' } }, { on: { go: { actions: poke('it') } } }),
      [5, 'go'],
      ['error', 'over'],
    ],
    [
      'the guard of an onError runs once',
      (say) => twoStates({ invoke: { src: failing, onError: { guard: () => (say('asked')(), true), target: 'b' } } }),
      [],
      ['asked'],
    ],
    [
      "a child's error that the guard turns down ends the chart",
      (say) => twoStates({ invoke: { src: failing, onError: { guard: () => (say('asked')(), false), target: 'b' } } }),
      [],
      ['asked', 'error', 'over'],
    ],
    [
      "a wildcard takes a child's error",
      (say) => ({ invoke: { id: 'it', src: failing }, on: { '*': { actions: say(({ event }) => event.type) } } }),
      [],
      ['xstate.error.actor.it'],
    ],
    [
      'wildcards keep their guards, targets and order',
      (say) =>
        twoStates(
          { on: { '*': [{ guard: ({ event }: any) => event.type === 'stay', actions: say('stayed') }, 'b'] } },
          { entry: say('b'), on: { '*': undefined } },
        ),
      ['stay', 'go', 'go'],
      ['stayed', 'b'],
    ],
    [
      'a delay of Infinity never comes',
      (say) =>
        x
          .setup({ delays: { never: () => Infinity } })
          .createMachine(twoStates({ after: { never: 'b' } }, { entry: say('b') }) as never),
      [1e9],
      [],
    ],
    ['maxIterations allows a long step', (say) => counting(1500, say, { maxIterations: 1502 }), [], ['counted']],
    ['maxIterations stops a short one', (say) => counting(20, say, { maxIterations: 10 }), [], ['error', 'over']],
    ['xstate.stop ends it', () => ({}), ['xstate.stop'], ['over']],
    [
      'a systemId that is taken is one error',
      () => twoStates({ on: { go: 'b' } }, { invoke: [0, 1].map(() => ({ systemId: 'one', src: brief })) }),
      ['go'],
      ['error', 'over'],
    ],
  ])('%s', (_, build, steps, expected) => {
    expect([alone(build, steps), inAbility(build, steps)]).toEqual([expected, expected]);
  });
});

describe('the differences that stay', () => {
  test.each<[string, Build, Step[], string[], string[]]>([
    [
      'the first event',
      (say) => ({ entry: say(({ event }) => event.type) }),
      [],
      ['xstate.init'],
      ['@ability.activate'],
    ],
    [
      'the event of the last exit actions',
      (say) => ({ ...twoStates({ on: { go: 'b' } }, final), exit: say(({ event }) => event.type) }),
      ['go'],
      ['go', 'over'],
      ['@ability.end', 'over'],
    ],
    [
      "the value of the actor's snapshot",
      (say) => twoStates({ on: { go: { actions: say(({ self }) => JSON.stringify(self.getSnapshot().value)) } } }),
      ['go'],
      ['"a"'],
      ['{"active":"a"}'],
    ],
    [
      'the first children start after the entry actions',
      (say) => ({ entry: say('entry'), invoke: { src: x.fromCallback(() => say('child')()) } }),
      [],
      ['child', 'entry'],
      ['entry', 'child'],
    ],
    [
      'an object in the context is a copy',
      (say) => {
        const list: string[] = [];
        return { context: { list }, entry: say(({ context }) => context.list === list) };
      },
      [],
      ['true'],
      ['false'],
    ],
    [
      'a throw runs the exit actions and stops the children',
      (say) => ({
        exit: say('exit'),
        invoke: { src: x.fromCallback(() => say('stop')) },
        on: { go: { actions: () => JSON.parse('') } },
      }),
      ['go'],
      ['error', 'over'],
      ['error', 'exit', 'stop', 'over'],
    ],
    [
      'a child is not heard once its state is left',
      (say) => ({
        on: { second: { actions: say('heard') } },
        ...twoStates({
          invoke: { src: x.fromCallback(({ sendBack }) => ['first', 'second'].forEach((type) => sendBack({ type }))) },
          on: { first: 'b' },
        }),
      }),
      [],
      ['heard'],
      [],
    ],
    [
      'a finished child leaves the snapshot',
      (say) => ({
        entry: x.spawnChild(brief, { id: 'it' }),
        on: { go: { actions: say(({ self }) => 'it' in self.getSnapshot().children) } },
      }),
      [5, 'go'],
      ['true'],
      ['false'],
    ],
    [
      'a cancel takes every timer of its id',
      (say) => ({
        entry: [1, 2].map((delay) => x.raise({ type: 'ring' }, { delay, id: 'bell' })),
        on: { go: { actions: x.cancel('bell') }, ring: { actions: say('ring') } },
      }),
      ['go', 5],
      ['ring'],
      [],
    ],
    [
      'the parent is the ASC',
      () => ({ on: { go: { actions: x.sendParent({ type: 'pressInput', inputId: 'q' }) } } }),
      ['go'],
      ['error', 'over'],
      [],
    ],
    ['a step has a limit by default', (say) => counting(1500, say), [], ['counted'], ['error', 'over']],
    [
      "a supplied action replaces the chart's own",
      (say) => x.setup({ actions: { cancel: say('own') } }).createMachine({ entry: 'cancel' }),
      [],
      ['own'],
      ['over'],
    ],
  ])('%s', (_, build, steps, stock, ours) => {
    expect([alone(build, steps), inAbility(build, steps)]).toEqual([stock, ours]);
  });

  test('an action with no implementation is refused', () => {
    expect(alone(() => ({ entry: 'missing' }), [])).toEqual([]);
    expect(() => inAbility(() => ({ entry: 'missing' }), [])).toThrow('uses the action "missing"');
  });

  test('past 100 finished children, a send to any missing child does nothing', () => {
    const build = (count: number) => () => ({
      entry: Array.from({ length: count }, (_, index) => x.spawnChild(brief, { id: `child${index}` })),
      on: { go: { actions: poke('nobody') } },
    });
    expect([inAbility(build(100), [5, 'go']), inAbility(build(101), [5, 'go'])]).toEqual([['error', 'over'], []]);
  });
});

test('a world warns once of the actions and guards that it replaces, and not of its own', () => {
  const { give, foe, warnings } = arena();
  give({ id: 'fine', machine: setupAbility().createMachine({ entry: 'commit' }) });
  const machine = x.setup({ actions: { cancel() {} }, guards: { canCommit: () => true } }).createMachine({});
  foe.giveAbility(give({ id: 'a', machine }));
  expect(warnings).toEqual([
    `Ability "a": the library supplies "cancel", "canCommit", so the chart's own never runs. Give yours another name.`,
  ]);
});

test('toPromise of a per-execution instance gives the output, or nothing after a cancel', async () => {
  const { asc, world, start } = arena();
  const machine = x.createMachine({ ...twoStates({ after: { 5: 'b' } }, final), output: 7 } as never);
  asc.tryActivateAbility(start({ id: 'a', instancing: 'perExecution', machine }));
  const [first, second] = asc.getAbilityInstances();
  const actors = [first!.actor!, second!.actor!];
  const outputs = Promise.all(actors.map(x.toPromise));
  second!.cancel();
  world.tick(5);
  expect(await outputs).toEqual([7, undefined]);
  expect(actors.map((actor) => actor.getSnapshot().status)).toEqual(['done', 'stopped']);
  expect(await x.toPromise(actors[0]!)).toBe(7);
});
