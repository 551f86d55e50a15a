import type { AnyActorRef, AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { activationBehind } from '../../asc/actors/children.js';
import type { AscState } from '../../asc/state/asc-state.js';
import type { Spec } from '../../asc/state/spec.js';
import { ACTIVATE } from '../../machines/ability-lifecycle.js';
import { taskLifecycle } from '../../machines/task-lifecycle.js';
import { isStopped, logicOf, nodesOf, snapshotOf } from '../../machines/xstate/internals.js';
import { describeChart } from '../chart.js';
import type { ChartView } from '../protocol/chart.js';
import type { Query, Selection } from '../protocol/frame.js';
import type { History } from './history/history.js';
import { lifecycleViews, transitionsBehind, type LifecycleView } from './lifecycle-view.js';
import { plain } from './plain.js';
import { childName, type Probe } from './history/probe.js';

/** The chart that an actor runs. One that runs none, such as a lean task, follows the task lifecycle. */
export function machineOf(actor: AnyActorRef): AnyStateMachine {
  const logic = logicOf(actor);
  return 'root' in logic ? (logic as AnyStateMachine) : taskLifecycle;
}

/** The chart inside a spec's lifecycle, as its author wrote it. */
export function writtenChartOf(machine: AnyStateMachine, spec: Spec | undefined): AnyStateMachine | undefined {
  return machine === spec?.rules.lifecycle ? spec.rules.machine : undefined;
}

/** The spec and the actor that a selection names, as far as they still exist. */
export function findSelected(
  asc: AscState,
  selection: Selection,
): { spec?: Spec | undefined; actor?: AnyActorRef | undefined } {
  const spec = asc.specs.find(({ handle }) => handle === selection.spec);
  const actors = spec?.activations.flatMap(({ instance, children }) => (instance ? [instance.actor, ...children] : []));
  return { spec, actor: actors?.find((actor) => actor.sessionId === selection.actor && !isStopped(actor)) };
}

function latestSpec(asc: AscState, history: History): Spec | undefined {
  const charted = asc.specs.filter(({ rules }) => rules.machine);
  const named = (handle: unknown): Spec | undefined => charted.find((spec) => spec.handle === handle);
  const last = history.findLast(
    ({ kind, asc: id, detail }) => kind === 'activated' && id === asc.id && !!named(detail),
  );
  return named(last?.detail) ?? charted.find(({ activeCount }) => activeCount > 0) ?? charted[0];
}

/** The transitions of the latest run of a chart, in microsteps, newest first. */
function latestRun(
  history: History,
  asc: string,
  machine: AnyStateMachine,
  actor: AnyActorRef | undefined,
): object[][] {
  const steps = new Map<unknown, object[]>();
  let key: unknown = actor?.sessionId;
  history.findLast((entry) => {
    if (entry.kind === 'taskStarted') return entry.key === key;
    if (entry.kind !== 'transition' || entry.asc !== asc) return false;
    const transition = entry.detail as AnyTransitionDefinition;
    if (transition.source.machine !== machine || entry.key !== (key ??= entry.key)) return false;
    steps.set(entry.extra, [...(steps.get(entry.extra) ?? []), transition]);
    return transition.eventType === ACTIVATE;
  });
  return [...steps.values()];
}

function contextOf(asc: AscState, actor: AnyActorRef | undefined): string {
  const tasks = [...asc.activations].flatMap(({ tasks }) => tasks);
  const task = tasks.find((each) => each.actor === actor) as { input?: unknown; state?: unknown } | undefined;
  const { ability: _ability, ...context } = Object(actor && snapshotOf(actor).context) as Record<string, unknown>;
  const shown = task ? { input: task.input, state: task.state } : context;
  return Object.keys(shown).length > 0 ? JSON.stringify(plain(shown), null, 2) : '';
}

/** Shared by all sessions, because a viewer keeps its chart when its server goes on to another world. */
let lastChartId = 0;

type Drawing = Pick<ChartView, 'id' | 'chart' | 'active' | 'last' | 'trail'>;

/** Describes each chart once, and numbers it so that a viewer is sent it and lays it out once. */
export class ChartViews {
  private readonly known = new WeakMap<AnyStateMachine, ReturnType<typeof describeChart> & { id: number }>();

  view(asc: AscState, { history, trails }: Probe, query: Query): ChartView {
    const selected = findSelected(asc, query.selection);
    const spec = selected.spec ?? (query.follow ? latestSpec(asc, history) : undefined);
    const activation = selected.actor ? activationBehind(selected.actor) : spec?.activations.at(-1);
    const views = lifecycleViews(trails, asc, spec, activation);
    const lifecycles = views.map(({ name, state }) => ({ name, state: state.name }));
    const path = [asc.id, ...(spec ? [spec.rules.id] : [])];
    const chosen = spec ? views.find(({ name }) => name === query.lifecycle) : views[0];
    if (chosen) return { ...this.ofLifecycle(chosen, query), path, lifecycles, lifecycle: chosen.name };

    const { rules, activeCount } = spec!;
    const actor = selected.actor ?? (activation ?? spec!).instance?.actor;
    const machine = actor ? machineOf(actor) : rules.lifecycle;
    const isLean = machine === taskLifecycle;
    // A lean task is not interpreted, and while it can be selected it has made exactly one move.
    const steps = isLean
      ? [machine.root.states['awaitingActivation']!.transitions.get('activate')!]
      : latestRun(history, asc.id, machine, actor);
    const bodiless = !actor && activeCount > 0;
    const active =
      isLean || bodiless ? [machine.root.states['active']!] : nodesOf(actor ? snapshotOf(actor) : rules.idle);
    return {
      ...this.draw(machine, active, steps, query, spec),
      path: actor && machine !== rules.lifecycle ? [...path, childName(actor)] : path,
      context: contextOf(asc, actor),
      lifecycles,
      lifecycle: undefined,
    };
  }

  ofConnection(connection: LifecycleView, query: Query): ChartView {
    return { ...this.ofLifecycle(connection, query), path: [connection.name], lifecycles: [], lifecycle: undefined };
  }

  private ofLifecycle(
    { state: { snapshot }, moves, context }: LifecycleView,
    query: Query,
  ): Drawing & { context: string } {
    const drawing = this.draw(snapshot.machine, nodesOf(snapshot), moves.map(transitionsBehind), query);
    return { ...drawing, context: context ? JSON.stringify(context, null, 2) : '' };
  }

  /** `steps` holds the transitions to mark, newest first. */
  private draw(
    machine: AnyStateMachine,
    active: readonly AnyStateNode[],
    steps: object[][],
    query: Query,
    spec?: Spec,
  ): Drawing {
    if (!this.known.has(machine))
      this.known.set(machine, { ...describeChart(machine, writtenChartOf(machine, spec)), id: ++lastChartId });
    const { id, chart, edgeIds } = this.known.get(machine)!;
    const edgesOf = (transitions: readonly object[]): number[] =>
      transitions.flatMap((each) => edgeIds.get(each) ?? []);
    return {
      id,
      chart: id === query.chartId ? undefined : chart,
      active: active.map((node) => node.id),
      last: edgesOf(steps[0] ?? []),
      trail: [...new Set(edgesOf(steps.flat()))],
    };
  }
}
