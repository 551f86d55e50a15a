import { expect, test } from 'vitest';
import { createActor, createMachine } from 'xstate';
import { createWorld, defineAbility, defineTask, setupAbility, waitDelay, waitGameplayEvent } from 'xstate-abilities';
import { bundleOf } from '../bundle.js';
import { stage } from './task-table.js';

/** Three tasks of a game's own, oldest first: two are named `a`, and the last `b`. */
function three() {
  const calls: string[] = [];
  const note = (hook: string) => (task: { input: { n: number } }) => void calls.push(`${hook} ${task.input.n}`);
  const probe = defineTask<{ n: number }>({
    id: 'probe',
    start: (task) => task.setTimer(0),
    timer: note('timer'),
    confirm: note('confirm'),
    cancel: note('cancel'),
    stop: note('stop'),
  });
  const invoke = ['a', 'a', 'b'].map((name, n) => ({ src: 'probe' as const, input: { name, n } }));
  const definition = defineAbility({
    id: 'three',
    machine: setupAbility({ actors: { probe } }).createMachine({ invoke }),
  });
  const world = createWorld();
  const asc = world.createAsc();
  asc.giveAbility(definition);
  const start = () => (asc.tryActivateAbility(definition), asc.getAbilityInstances()[0]!);
  return { world, calls, start, ability: start() };
}

test('a confirm by name acts at once, newest first, and ends tasks only when asked', () => {
  const { ability, calls } = three();
  ability.confirmTaskByInstanceName('a');
  ability.confirmTaskByInstanceName('a', true);
  expect(calls).toEqual(['confirm 1', 'confirm 0', 'confirm 1', 'stop 1', 'confirm 0', 'stop 0']);
});

test('ends and then cancels by name act once, at the start of the next tick, before its timers', () => {
  const { world, ability, calls } = three();
  ability.cancelTaskByInstanceName('b');
  ability.cancelTaskByInstanceName('b');
  ability.endTaskByInstanceName('a');
  expect(calls).toEqual([]);
  world.tick(0);
  expect(calls).toEqual(['stop 1', 'stop 0', 'cancel 2', 'stop 2']);
});

test('tasks stop newest first with their ability, and its requests by name die with it', () => {
  const { world, ability, calls, start } = three();
  ability.cancelTaskByInstanceName('a');
  ability.end();
  start();
  world.tick(0);
  expect(calls).toEqual(['stop 2', 'stop 1', 'stop 0', 'timer 0', 'timer 1', 'timer 2']);
});

test("a task misses what its state's entry actions cause, and a result never reaches a later state", () => {
  const asc = createWorld().createAsc();
  const invoke = { id: 'ping', src: 'waitGameplayEvent', input: { tag: 'Ping' }, onDone: 'heard' } as const;
  const machine = setupAbility({
    types: { events: {} as { type: 'next' } },
    actors: { waitGameplayEvent },
  }).createMachine({
    initial: 'first',
    states: {
      first: {
        entry: () => asc.sendGameplayEvent('Ping'),
        invoke,
        on: { next: { target: 'second', actions: () => asc.sendGameplayEvent('Ping') } },
      },
      second: { invoke },
      heard: {},
    },
  });
  asc.giveAbilityAndActivateOnce(defineAbility({ id: 'echo', machine }));
  const ability = asc.getAbilityInstances()[0]!;
  expect(ability.matches('first')).toBe(true);
  ability.actor!.send({ type: 'next' });
  expect(ability.matches('second')).toBe(true);
  asc.sendGameplayEvent('Ping');
  expect(ability.matches('heard')).toBe(true);
});

test('a spawned task outlives its state, and leaves the snapshot when it finishes', () => {
  const { world, log, start } = stage(waitDelay, { ms: 100 });
  const { actor } = start();
  actor!.send({ type: 'spawn' });
  actor!.send({ type: 'leave' });
  world.tick(100);
  expect([log, actor!.getSnapshot().children]).toEqual([[{ type: 'done' }], {}]);
});

test('a task that has finished sends nothing and sets no timer', () => {
  const eager = defineTask<object, number, undefined, { type: 'late' }>({
    id: 'eager',
    start(task) {
      task.finish(1);
      task.finish(2);
      task.send({ type: 'late' });
      task.setTimer(5);
    },
  });
  const { world, log, start } = stage(eager, {});
  start();
  expect([log, world.stats().timers]).toEqual([[{ type: 'done', output: 1 }], 0]);
});

test.each([
  ['an event without a type', { start: (task: any) => task.send('ping') }, "an event's type must be"],
  ['a negative timer', { start: (task: any) => task.setTimer(-1) }, "a timer's time must be"],
  [
    'timers without end',
    { start: (task: any) => task.setTimer(0), timer: (task: any) => task.setTimer(0) },
    'never settled',
  ],
])('%s cancels the ability, and the task still stops once', (_, hooks, message) => {
  const seen: unknown[] = [];
  const { world, hero, errors, start } = stage(defineTask({ id: 'bad', ...hooks, stop: () => seen.push('stop') }), {});
  hero.on('ability.ended', ({ cancelled }) => seen.push(cancelled));
  start();
  world.tick(0);
  expect([seen, errors]).toEqual([['stop', true], [expect.stringContaining(message)]]);
});

test('a task outside an ability says so', () => {
  const actor = createActor(createMachine({ invoke: { src: waitDelay, input: { ms: 1 } } }));
  const errors: string[] = [];
  actor.subscribe({ error: (error) => errors.push((error as Error).message) });
  actor.start();
  expect(errors).toEqual(['Task "waitDelay": a task runs only inside an ability.']);
});

test('a game that imports two tasks ships no other task, and no targeter', () => {
  const { text, files } = bundleOf(
    'createWorld, defineAbility, setupAbility, waitDelay, waitGameplayEvent',
    'src/tasks/',
  );
  const shipped = files.map((path) => path.slice(0, -'.ts'.length));
  expect(shipped.sort()).toEqual([
    'child-chart',
    'define-task',
    'library/create-wait',
    'library/gameplay-events',
    'library/time',
    'task-run',
  ]);
  // `repeat` shares its file with `waitDelay`.
  expect(text).not.toContain('repeat.performed');
});
