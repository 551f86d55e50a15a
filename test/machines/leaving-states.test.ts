import { expect, test } from 'vitest';
import { defineTask, setupAbility, waitDelay } from 'xstate-abilities';
import { arena } from '../asc/arena.js';

test("a state's exit actions run each time that it is left, the ability's end included", () => {
  const { world, asc, start } = arena();
  const exits: number[] = [];
  const machine = setupAbility({}).createMachine({
    initial: 'swing',
    states: {
      swing: { exit: () => exits.push(world.now), after: { 10: 'recover' } },
      recover: { after: { 10: 'swing' } },
    },
  });
  const flurry = start({ id: 'flurry', machine });
  world.tick(45);
  asc.cancelAbility(flurry);
  expect(exits).toEqual([10, 30, 45]);
});

test('the task of the state that is left stops before the task of the next one starts', () => {
  const { world, log, start } = arena();
  const probe = defineTask({
    id: 'probe',
    start: ({ name }) => void log.push(`start ${name}`),
    stop: ({ name }) => void log.push(`stop ${name}`),
  });
  const machine = setupAbility({ actors: { probe } }).createMachine({
    initial: 'aim',
    states: {
      aim: { invoke: { id: 'aim', src: 'probe' }, after: { 10: 'fire' } },
      fire: { invoke: { id: 'fire', src: 'probe' } },
    },
  });
  start({ id: 'shot', machine });
  world.tick(10);
  expect(log).toEqual(['start aim', 'stop aim', 'start fire']);
});

test('code that throws only because a cancel skipped the action before it is not reported', () => {
  const { world, log, errors, start, watch } = arena();
  let shot: { flight: number } | undefined;
  const machine = setupAbility({ actors: { waitDelay } }).createMachine({
    initial: 'aim',
    states: {
      aim: { after: { 10: 'fly' } },
      fly: {
        entry: [({ context }) => context.ability.cancel(), () => (shot = { flight: 5 })],
        invoke: { src: 'waitDelay', input: () => ({ ms: shot!.flight }) },
        initial: 'landed',
        states: { landed: { type: 'final', output: () => shot!.flight } },
      },
    },
  });
  watch('ability.ended');
  start({ id: 'shot', machine });
  world.tick(10);
  expect({ shot, log, errors }).toEqual({ shot: undefined, log: ['cancelled shot'], errors: [] });
});
