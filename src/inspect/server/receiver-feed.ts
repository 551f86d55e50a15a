// The protocol of `@xstate/inspect`, whose receiver rebuilds each machine and state with XState 4.
import type { AnyActorRef, AnyEventObject, AnyStateMachine, AnyStateNode, InspectionEvent } from 'xstate';
import type { Instance } from '../../asc/actors/instance.js';
import { actionNames, transitionsFrom } from '../../machines/xstate/chart-labels.js';
import { initEvent } from '../../machines/xstate/conventions.js';
import { driverOf, isStopped, parentOf, snapshotOf } from '../../machines/xstate/internals.js';
import type { WorldState } from '../../world/world-state.js';
import { describeChart } from '../chart.js';
import { machineOf, writtenChartOf } from '../session/chart-view.js';
import { plain } from '../session/plain.js';

function versionFourConfig(machine: AnyStateMachine, written: AnyStateMachine | undefined): object {
  const { chart, edgeIds } = describeChart(machine, written);
  function configOf(node: AnyStateNode): object {
    const on = transitionsFrom(node).map((transition) => {
      const { guard, actions } = chart.edges[edgeIds.get(transition)![0]!]!;
      const target = transition.target?.map(({ id }) => `#${id}`);
      return { event: transition.eventType, target, cond: guard || undefined, actions };
    });
    return {
      id: node.id,
      type: node.type,
      history: node.history || undefined,
      initial: node.type === 'compound' ? node.initial.target[0]?.key : undefined,
      entry: actionNames(node.entry),
      exit: actionNames(node.exit),
      on: on.filter(({ event }) => event),
      always: on.filter(({ event }) => !event),
      states: Object.fromEntries(Object.values(node.states).map((child) => [child.key, configOf(child)])),
    };
  }
  return { ...configOf(machine.root), predictableActionArguments: true };
}

function scxml(event: AnyEventObject): object {
  return { name: event.type, data: plain(event), $$type: 'scxml', type: 'external' };
}

function stateOf(actor: AnyActorRef, cause: AnyEventObject): string {
  const { value, context, status } = snapshotOf(actor);
  const state = { value: value ?? (status === 'active' ? 'active' : 'finished'), context: plain(context) };
  return JSON.stringify({ ...state, _event: scxml(cause), configuration: [], transitions: [], children: {} });
}

/** Tells a receiver of every actor that is running, and then of all that they do. Returns what stops that. */
export function feedReceiver(world: WorldState, send: (message: object) => void): () => void {
  const configs = new WeakMap<AnyStateMachine, string>();
  const known = new WeakMap<AnyActorRef, 'running' | 'stopped'>();

  function register(actor: AnyActorRef): void {
    if (known.has(actor)) return;
    known.set(actor, 'running');
    const parent = parentOf(actor);
    if (parent) register(parent);
    const machine = machineOf(actor);
    const written = writtenChartOf(machine, (driverOf(actor) as Instance | undefined)?.spec);
    if (!configs.has(machine)) configs.set(machine, JSON.stringify(versionFourConfig(machine, written)));
    const { id, sessionId } = actor;
    const state = stateOf(actor, initEvent);
    send({ type: 'service.register', machine: configs.get(machine), state, id, sessionId, parent: parent?.sessionId });
  }

  for (const { actor, activations } of world.ascs.values()) {
    const children = [...activations].flatMap((activation) => activation.children);
    const instances = Object.values<AnyActorRef>(actor.getSnapshot().children);
    for (const each of [actor, ...instances, ...children]) if (!isStopped(each)) register(each);
  }
  function inspect(report: InspectionEvent): void {
    const actor = report.actorRef as AnyActorRef;
    const { sessionId } = actor;
    if ((report.type !== '@xstate.event' && report.type !== '@xstate.snapshot') || known.get(actor) === 'stopped')
      return;
    register(actor);
    if (report.type === '@xstate.event')
      return send({ type: 'service.event', event: JSON.stringify(scxml(report.event)), sessionId });
    send({ type: 'service.state', state: stateOf(actor, report.event), sessionId });
    if (report.snapshot.status === 'active') return;
    known.set(actor, 'stopped');
    send({ type: 'service.stop', sessionId });
  }
  return world.watch({ inspect, readsSnapshots: true });
}
