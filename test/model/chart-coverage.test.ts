import { expect, onTestFinished, test } from 'vitest';
import { createWorld, defineAbility } from 'xstate-abilities';
import { createActor, createMachine, type AnyMachineSnapshot, type AnyStateMachine, type AnyStateNode } from 'xstate';
import { activationLifecycle } from '../../src/machines/activation-lifecycle.js';
import type { Move } from '../../src/machines/lifecycle-table.js';
import { nodesOf, transitionsOf } from '../../src/machines/xstate/internals.js';
import { WorldState } from '../../src/world/world-state.js';
import { walkAbilityLifecycle } from './ability-lifecycle.js';
import { stepChart, type Inspector } from './chart-model.js';
import { walkActivation } from './lifecycles/activation.js';
import { walkAsc } from './lifecycles/asc.js';
import { walkClientConnection, walkServerConnection } from './lifecycles/connection.js';
import { walkSpec } from './lifecycles/spec.js';
import { walkClientTwin, walkServerTwin } from './lifecycles/twins.js';
import { charts, lifecycles } from './machine-exports.js';
import { playTargeting } from './targeting-scripts.js';
import { probeTrial, walkTaskLifecycle } from './task-lifecycle.js';

/** What exercises each chart against the runtime, by the name under which src/machines exports the chart. */
const suites: Record<string, (inspect: Inspector) => unknown> = {
  abilityLifecycle: (inspect) => walkAbilityLifecycle({ instancing: 'perActor' }, inspect),
  taskLifecycle: (inspect) => walkTaskLifecycle(probeTrial(), inspect),
  waitTargetDataMachine: playTargeting,
};

type Walk = [role: WorldState['role'], walk: () => { states: number }, states: number];

/** What walks each lifecycle that runs from a table. Each walk must take every transition by itself, in worlds of its role. */
const walks: Record<string, Walk[]> = {
  activationLifecycle: [['authority', walkActivation, 14]],
  specLifecycle: [['authority', walkSpec, 30]],
  ascLifecycle: [['authority', walkAsc, 4]],
  connectionLifecycle: [
    ['authority', walkServerConnection, 5],
    ['client', walkClientConnection, 5],
  ],
  serverTwinLifecycle: [['authority', walkServerTwin, 19]],
  clientTwinLifecycle: [['client', walkClientTwin, 3]],
};

const nodesUnder = (node: AnyStateNode): AnyStateNode[] => [node, ...Object.values(node.states).flatMap(nodesUnder)];
const transitionsFrom = (node: AnyStateNode) => [...[...node.transitions.values()].flat(), ...(node.always ?? [])];

/** `provide` makes new nodes, so a transition is known by its place and not by its identity. */
function nameOf(transition: ReturnType<typeof transitionsFrom>[number]): string {
  const { source, eventType } = transition;
  const rivals = transitionsFrom(source).filter((other) => other.eventType === eventType);
  return `${source.id} on ${eventType || 'always'}, choice ${rivals.indexOf(transition) + 1}`;
}

function findUnexercised(chart: AnyStateMachine, suite: (inspect: Inspector) => unknown): string[] {
  const missed = new Set(nodesUnder(chart.root).flatMap((node) => [node.id, ...transitionsFrom(node).map(nameOf)]));
  const reach = (node?: AnyStateNode): void => void (node && (missed.delete(node.id), reach(node.parent)));
  suite((report) => {
    if (report.type !== '@xstate.microstep') return;
    for (const transition of transitionsOf(report)) {
      missed.delete(nameOf(transition));
      reach(transition.source);
    }
    nodesOf(report.snapshot as AnyMachineSnapshot).forEach(reach);
  });
  return [...missed];
}

/** The transitions that the runtime never takes during `play`. XState says which one each of its moves stands for. */
function findUntaken(chart: AnyStateMachine, role: WorldState['role'], play: () => void): string[] {
  const moves = new Set<Move>();
  // A watcher would come too late for the moves with which `restoreWorld` makes its world.
  const { moved } = WorldState.prototype;
  onTestFinished(() => void (WorldState.prototype.moved = moved));
  WorldState.prototype.moved = function (subject, move) {
    if (this.role === role && move.source.snapshot.machine === chart) moves.add(move);
    moved.call(this, subject, move);
  };
  play();
  return findUnexercised(chart, (inspect) => {
    for (const { source, event } of moves) stepChart(chart, { value: source.snapshot.value }, { type: event }, inspect);
  });
}

test('every chart in src/machines has a suite', () => {
  expect(lifecycles.map(([name]) => name).sort()).toEqual(Object.keys(walks).sort());
  expect(charts.map(([name]) => name).sort()).toEqual(Object.keys(suites).sort());
});

test.each(charts)('every state and transition of %s is exercised', (name, chart) => {
  expect(findUnexercised(chart, suites[name]!)).toEqual([]);
});

test.each(
  lifecycles.flatMap(([name, { chart }]) => (walks[name] ?? []).map((walk) => [name, ...walk, chart] as const)),
)('the runtime follows %s in the role %s, and takes every transition of it', (_, role, walk, states, chart) => {
  expect(findUntaken(chart, role, () => expect.soft(walk().states).toBe(states))).toEqual([]);
});

test('a transition that the runtime never takes is named', () => {
  const blink = defineAbility({ id: 'blink', activate() {} });
  const cast = () => createWorld().createAsc().giveAbilityAndActivateOnce(blink);
  const untaken = findUntaken(activationLifecycle.chart, 'authority', cast);
  expect(untaken).toContain('activation.starting on restore, choice 1');
  expect(untaken).not.toContain('activation.starting on started, choice 1');
});

test('a state or a guarded transition that is never taken is named', () => {
  const door = createMachine({
    id: 'door',
    initial: 'shut',
    states: { shut: { on: { push: [{ guard: () => false, target: 'broken' }, 'open'] } }, open: {}, broken: {} },
  });
  const push = (inspect: Inspector) => createActor(door, { inspect }).start().send({ type: 'push' });
  expect(findUnexercised(door, push)).toEqual(['door.shut on push, choice 1', 'door.broken']);
});
