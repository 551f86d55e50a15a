import {
  and,
  assign,
  createMachine,
  enqueueActions,
  type AnyActorRef,
  type AnyEventObject,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type AnyStateNode,
} from 'xstate';
import { fail } from '../../validation/checks.js';
import { didYouMean } from '../../validation/suggest.js';
import { activeNodeOf, CATCH_UP, LIFECYCLE_PREFIX, lifecycleAround } from '../ability-lifecycle.js';
import { ChartRunner } from './chart-runner.js';
import { ANY_CHILD_ERROR, missingTarget } from './conventions.js';
import { driverOf, nodesOf } from './internals.js';
import { resolveInvokesOnce } from './invokes.js';

// XState's types describe charts for those who write them. To rewrite one, it is plain data.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Loose = any;
type Kind = 'actions' | 'guards' | 'actors' | 'delays';
type Need = (kind: Kind, reference: unknown) => void;

/** How many microsteps one step may take before it counts as a loop, unless the chart sets `maxIterations`. */
const MAX_MICROSTEPS = 1000;

const listed = (value: Loose): Loose[] => (value === undefined ? [] : Array.isArray(value) ? value : [value]);
const mapValues = (record: Loose, change: (value: Loose, key: string) => unknown): Loose =>
  record && Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
const builtIn = (like: object, parts: object): Loose => Object.assign(() => {}, like, parts);

function runnerOf(self: AnyActorRef): ChartRunner | undefined {
  const driver = driverOf(self);
  return driver instanceof ChartRunner ? driver : undefined;
}

/** A snapshot as the user's chart would have it alone, so that `stateIn` and `matches` work. */
export function unnested(snapshot: AnyMachineSnapshot): AnyMachineSnapshot {
  if ('unnested' in snapshot) return snapshot;
  return {
    ...snapshot,
    unnested: true,
    value: typeof snapshot.value === 'string' ? {} : snapshot.value.active,
  } as unknown as AnyMachineSnapshot;
}

function nestGuard(guard: Loose, need: Need): unknown {
  need('guards', guard);
  for (const inner of guard?.guards ?? []) nestGuard(inner, need);
  return guard?.check
    ? builtIn(guard, { check: (snapshot: Loose, args: Loose) => guard.check(unnested(snapshot), args, guard) })
    : guard;
}

/** XState's own actions do their work while they are resolved, so they are skipped and contained here. */
function nestAction(action: Loose, need?: Need): unknown {
  need?.('actions', action);
  if (!action?.resolve) return action;
  if (action.type === 'xstate.spawnChild') need?.('actors', action.src);
  need?.('delays', action.delay);
  // What is enqueued is known only as it runs. XState would take an unknown delay for none.
  const needDelay: Need = (kind, reference) => void (kind === 'delays' && need?.(kind, reference));
  const resolve = (
    scope: Loose,
    snapshot: Loose,
    args: Loose,
    params: Loose,
    _action: Loose,
    extra: Loose,
  ): Loose[] => {
    const runner = runnerOf(scope.self);
    try {
      if (runner?.skipping) return [snapshot];
      const [next, details, more] = action.resolve(
        scope,
        action.collect ? unnested(snapshot) : snapshot,
        args,
        params,
        action,
        extra,
      );
      if (action.collect) return [snapshot, details, more.map((each: Loose) => nestAction(each, needDelay))];
      if (!details?.actorRef || !('undefined' in next.children)) return [next, details, more];
      // A child that was spawned without an id has been given one by now.
      const { undefined: child, ...children } = next.children;
      return [{ ...next, children: { ...children, [child.id]: child } }, details, more];
    } catch (error) {
      if (!runner) throw error;
      if (!runner.hadChild(missingTarget(error), snapshot)) runner.contain(error);
      return [snapshot];
    }
  };
  // After a skip or a throw there are no details to act on.
  const given =
    (run: Loose, at: number): unknown =>
    (...all: Loose[]) =>
      all[at] && run(...all);
  return builtIn(action, {
    resolve,
    ...(action.execute && { execute: given(action.execute, 1) }),
    ...(action.retryResolve && { retryResolve: given(action.retryResolve, 2) }),
  });
}

function nestInput(input: Loose): unknown {
  if (typeof input !== 'function') return input;
  const nested = (args: { self: AnyActorRef }): unknown => {
    const runner = runnerOf(args.self);
    try {
      return runner?.skipping ? undefined : input(args);
    } catch (error) {
      if (!runner) throw error;
      return runner.contain(error);
    }
  };
  return Object.assign(nested, { written: input });
}

/** The `input` of a nested chart's `invoke` as the game wrote it, whose throw goes to the caller and ends no ability. */
export const writtenInput = (input: Loose): unknown => (typeof input === 'function' ? input.written : input);

function marker(tell: (runner: ChartRunner) => void): unknown {
  const resolve = (scope: Loose, snapshot: Loose): Loose[] => {
    const runner = runnerOf(scope.self);
    if (runner) tell(runner);
    return [snapshot];
  };
  return builtIn({ type: 'xstate.marker' }, { resolve });
}

const isChartEvent = ({ event }: Loose): boolean => !event.type.startsWith(LIFECYCLE_PREFIX);

/** A wildcard must let the lifecycle's events pass, or it would swallow the end. */
function nestWildcard(given: Loose): Loose[] {
  return [given].flat().map((each) => {
    const transition = typeof each === 'object' ? each : { target: each };
    return { ...transition, guard: transition.guard ? and([isChartEvent, transition.guard]) : isChartEvent };
  });
}

function nestState(node: AnyStateNode, need: Need, owner: string): Record<string, unknown> {
  const { id } = node;
  const config: Loose = node.config;
  const actions = (given: Loose): unknown[] => listed(given).map((action) => nestAction(action, need));
  const transition = (given: Loose): Loose =>
    typeof given === 'object'
      ? { ...given, actions: actions(given.actions), guard: nestGuard(given.guard, need) }
      : given;
  const transitions = (given: Loose): Loose => (Array.isArray(given) ? given.map(transition) : transition(given));
  for (const type of Object.keys(config.on ?? {})) {
    if (type.startsWith(LIFECYCLE_PREFIX)) fail(owner, `the event "${type}" is reserved for the lifecycle. Rename it.`);
  }
  for (const delay of Object.keys(config.after ?? {})) {
    if (Number.isNaN(+delay)) need('delays', delay);
    else if (+delay < 0) fail(owner, `the delay ${delay} in state "${id}" is negative.`);
  }
  const [entry, exit] = [actions(config.entry), actions(config.exit)];
  const invoke = listed(config.invoke).map((each) => {
    need('actors', each.src);
    const handlers = mapValues(
      { onDone: each.onDone, onError: each.onError, onSnapshot: each.onSnapshot },
      transitions,
    );
    return { ...each, ...handlers, input: nestInput(each.input) };
  });
  const nested = {
    ...config,
    // A state keeps the id that it has in the game's own chart, since targets, timers and children's ids are built from it.
    id,
    entry: exit.length > 0 ? [marker((runner) => runner.stateEntered(id)), ...entry] : entry,
    exit:
      exit.length > 0
        ? [marker((runner) => runner.exitBegins(id)), ...exit, marker((runner) => runner.exitEnds())]
        : exit,
    invoke,
    initial: transition(config.initial),
    route: transition(config.route),
    on: mapValues(config.on, (given, type) => (type === '*' ? nestWildcard(transitions(given)) : transitions(given))),
    after: mapValues(config.after, transitions),
    always: transitions(config.always),
    onDone: node.parent && transitions(config.onDone),
    states: config.states && mapValues(node.states, (child) => nestState(child, need, owner)),
  };
  return Object.fromEntries(
    Object.entries(nested).filter(([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0)),
  );
}

/** Puts a user's chart inside the lifecycle's `active` state. Throws for a name that has no implementation. */
export function nestChart(
  chart: AnyStateMachine,
  supplied: { actions: object; guards: object; delays?: object },
  owner: string,
): AnyStateMachine {
  const given: Loose = chart.implementations;
  const known = {
    ...given,
    actions: { ...given.actions, ...supplied.actions },
    guards: { ...given.guards, ...supplied.guards },
    delays: { ...given.delays, ...supplied.delays },
  };
  const need: Need = (kind, reference: Loose) => {
    const name = typeof reference === 'object' && kind !== 'actors' ? reference?.type : reference;
    if (typeof name !== 'string' || Object.hasOwn(known[kind], name)) return;
    fail(
      owner,
      `its chart uses the ${kind.slice(0, -1)} "${name}", which is not among its ${kind}.${didYouMean(name, Object.keys(known[kind]))}`,
    );
  };
  const { context, output: _output, options, types: _types, ...body } = nestState(chart.root, need, owner);
  const fill = ({ context: held, event, spawn, self }: Loose): object =>
    event.fresh ? (context as Loose)({ input: { ability: held.ability }, spawn, self }) : {};
  const limit: number = (options as Loose)?.maxIterations;
  const config = {
    ...lifecycleAround(body, typeof context === 'function' ? [nestAction(assign(fill))] : []),
    options: { maxIterations: Number.isFinite(limit) ? limit : MAX_MICROSTEPS },
    // An error that the chart does not handle becomes a throw. XState would stop the children ahead of the exit actions.
    on: { [ANY_CHILD_ERROR]: { actions: rethrow }, [CATCH_UP]: { actions: nestAction(enqueueActions(runCarried)) } },
  };
  const machine: AnyStateMachine = createMachine(config as never, {
    ...known,
    actions: mapValues(known.actions, (action) => nestAction(action, need)),
    guards: mapValues(known.guards, (guard) => nestGuard(guard, need)),
  });
  moveRoutes(machine.root, activeNodeOf(machine));
  resolveInvokesOnce(machine.root);
  return machine;
}

function runCarried({ event, enqueue }: Loose): void {
  for (const action of event.actions) enqueue(action);
}

function rethrow({ event }: Loose): never {
  throw event.error;
}

/** XState puts routes on the root, from where they would leave `active` and enter it again. */
function moveRoutes(root: AnyStateNode, source: AnyStateNode): void {
  const routes = root.transitions.get('xstate.route')?.map((route) => ({ ...route, source }));
  root.transitions.delete('xstate.route');
  if (routes) source.transitions.set('xstate.route', routes);
}

function finalChildOf(node: AnyStateNode, nodes: readonly AnyStateNode[]): AnyStateNode | undefined {
  return nodes.find((each) => each.type === 'final' && each.parent === node);
}

/** Whether a state has reached its end: a final child, or that in every region. */
export function isComplete(node: AnyStateNode, snapshot: AnyMachineSnapshot): boolean {
  if (node.type === 'parallel')
    return Object.values(node.states).every((region) => region.type === 'history' || isComplete(region, snapshot));
  return node.type === 'final' || (node.type === 'compound' && finalChildOf(node, nodesOf(snapshot)) !== undefined);
}

/** What the user's chart would have given as its output, had it run alone. */
export function outputOf(
  chart: AnyStateMachine,
  active: AnyStateNode,
  snapshot: AnyMachineSnapshot,
  event: AnyEventObject,
  self: AnyActorRef,
): unknown {
  if (chart.root.output === undefined) return undefined;
  const resolve = (output: Loose, cause: AnyEventObject): unknown =>
    typeof output === 'function' ? output({ context: snapshot.context, event: cause, self }) : output;
  const final = finalChildOf(active, nodesOf(snapshot));
  return resolve(chart.root.output, {
    type: `xstate.done.state.${(final ?? active).id}`,
    output: resolve(final?.output, event),
  });
}
