import { expect, test } from 'vitest';
import { fromTransition, type InspectionEvent } from 'xstate';
import { getShortestPaths } from 'xstate/graph';
import { defineTargeter, waitTargetData, type Targeting } from 'xstate-abilities';
import { waitTargetDataMachine } from '../../src/machines/wait-target-data-machine.js';
import { runTask } from '../tasks/targeting/arena.js';
import { begin, modes, moves, next, sides, type Start } from './wait-target-data-model.js';

const starts: Start[] = modes.flatMap((mode) =>
  sides.flatMap((side) => [true, false].map((hasTarget) => ({ mode, side, hasTarget }))),
);

/** A way to every state of the model, followed by each move, whether or not it does anything there. */
function pathsFrom(start: Start): string[][] {
  const logic = fromTransition((model, { type }) => next(model, type), begin(start));
  return getShortestPaths(logic, {
    events: moves.map((type) => ({ type })),
    serializeState: ({ context }) => JSON.stringify(context),
    limit: 10_000,
  }).flatMap(({ steps }) => moves.map((last) => [...steps.slice(1).map(({ event }) => event.type), last]));
}

function realWorld({ mode, side, hasTarget }: Start, inspect?: (event: InspectionEvent) => void) {
  const [good, bad] = [[{ kind: 'good' }], [{ kind: 'bad' }]];
  const calls: string[] = [];
  let targeting: Targeting;
  const targeter = defineTargeter({
    id: 'watched',
    produce: () => (hasTarget ? good : undefined),
    validate: (_, [target]) => target?.kind === 'good',
    start(given) {
      targeting = given;
      calls.push('start');
    },
    stop: () => calls.push('stop'),
  })();
  const { world, me, ability, heard, signals, errors, receive } = runTask(
    waitTargetData,
    { targeter, confirmation: mode },
    { side: side === 'alone' ? undefined : side, inspect },
  );
  const perform: Record<(typeof moves)[number], () => unknown> = {
    confirmInput: () => me.confirmInput(),
    cancelInput: () => me.cancelInput(),
    confirm: () => ability.confirmTaskByInstanceName('task'),
    confirmAndEnd: () => ability.confirmTaskByInstanceName('task', true),
    cancelByName: () => ability.cancelTaskByInstanceName('task'),
    endByName: () => ability.endTaskByInstanceName('task'),
    tick: () => world.tick(0),
    targeterConfirms: () => targeting.confirm(),
    targeterCancels: () => targeting.cancel(),
    toggleTarget: () => (hasTarget = !hasTarget),
    cancelAbility: () => ability.cancel(),
    goodData: () => receive([false, good]),
    goodDataAndEnd: () => receive([true, good]),
    badData: () => receive([false, bad]),
    badDataAndEnd: () => receive([true, bad]),
    clientCancels: () => receive('cancel'),
    clientEnds: () => receive('end'),
  };
  const observe = () => ({
    heard: heard.splice(0).map(({ type }) => type),
    shared: signals.splice(0).map((sent) => (Array.isArray(sent) ? (sent[0] ? 'data and end' : 'data') : sent)),
    tasks: world.stats().tasks,
    children: Object.keys((ability.actor!.getSnapshot() as { children: object }).children).length,
    calls,
    errors,
  });
  return { perform: (move: string) => perform[move as keyof typeof perform](), observe };
}

function walk(start: Start, inspect: (event: InspectionEvent) => void): void {
  const paths = pathsFrom(start);
  expect(paths.length).toBeGreaterThan(moves.length);
  for (const path of paths) {
    const real = realWorld(start, inspect);
    let model = begin(start);
    for (const move of [undefined, ...path]) {
      if (move) {
        real.perform(move);
        model = next(model, move);
      }
      const { heard, shared, running } = model;
      const calls = running ? ['start'] : ['start', 'stop'];
      const wanted = { heard, shared, tasks: +running, children: +running, calls, errors: [] };
      expect(real.observe(), `${JSON.stringify(start)}: at ${move} of ${path.join(', ')}`).toEqual(wanted);
    }
  }
}

test('waitTargetData follows its model in every mode and on every side, through every transition of its chart', () => {
  const all = Object.values(waitTargetDataMachine.states).flatMap(({ transitions }) =>
    [...transitions.values()].flat(),
  );
  const name = ({ source, eventType, guard }: { source: { id: string }; eventType: string; guard?: unknown }) =>
    `${source.id} ${eventType} ${String(guard)}`;
  const untaken = new Set(all.map(name));
  expect(untaken.size).toBe(all.length);
  const inspect = (event: InspectionEvent) => {
    if (event.type === '@xstate.microstep') for (const taken of event._transitions) untaken.delete(name(taken));
  };
  for (const start of starts) walk(start, inspect);
  expect([...untaken]).toEqual([]);
});
