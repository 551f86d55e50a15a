import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  createActor,
  createMachine,
  StateMachine,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type AnyStateNode,
} from 'xstate';
import { nodesOf, transitionsOf } from '../../src/machines/xstate/internals.js';
import { walkAbilityLifecycle } from './ability-lifecycle.js';

import type { Inspector } from './chart-model.js';
import { playTargeting } from './targeting-scripts.js';
import { probeTrial, walkTaskLifecycle } from './task-lifecycle.js';

/** What exercises each chart against the runtime, by the name under which src/machines exports the chart. */
const suites: Record<string, (inspect: Inspector) => unknown> = {
  abilityLifecycle: (inspect) => walkAbilityLifecycle({ instancing: 'perActor' }, inspect),

  taskLifecycle: (inspect) => walkTaskLifecycle(probeTrial(), inspect),
  waitTargetDataMachine: playTargeting,
};

const folder = new URL('../../src/machines/', import.meta.url);
const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
const modules: object[] = await Promise.all(files.map((file) => import(/* @vite-ignore */ new URL(file, folder).href)));
const charts = modules.flatMap(Object.entries).filter(([, value]) => value instanceof StateMachine);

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
  suite((news) => {
    if (news.type !== '@xstate.microstep') return;
    for (const transition of transitionsOf(news)) {
      missed.delete(nameOf(transition));
      reach(transition.source);
    }
    nodesOf(news.snapshot as AnyMachineSnapshot).forEach(reach);
  });
  return [...missed];
}

test('every chart in src/machines has a suite', () => {
  expect(charts.map(([name]) => name).sort()).toEqual(Object.keys(suites).sort());
});

test.each(charts)('every state and transition of %s is exercised', (name, chart) => {
  expect(findUnexercised(chart, suites[name]!)).toEqual([]);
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
