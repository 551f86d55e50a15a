import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import type { Chart, ChartEdge, ChartState } from './frame.js';

function nameOf(reference: unknown): string {
  if (typeof reference === 'string') return reference;
  const { type, name } = reference as { type?: string; name?: string };
  // A function written in place takes the name of the key that holds it.
  return type ?? (name && !['entry', 'exit', 'actions', 'guard'].includes(name) ? name : 'inline');
}

function guardName(guard: unknown): string {
  const { check, guards, stateValue } = guard as { check?: { name: string }; guards?: unknown[]; stateValue?: unknown };
  if (stateValue !== undefined) return `in ${typeof stateValue === 'string' ? stateValue : JSON.stringify(stateValue)}`;
  if (!check || !guards) return nameOf(guard);
  // `and`, `or` and `not` differ only in what they do, so they are asked.
  const answer = (...inner: boolean[]): boolean =>
    (check as unknown as (snapshot: object, args: object, guard: object) => boolean)(
      { machine: { implementations: { guards: {} } } },
      {},
      { guards: inner.map((value) => () => value) },
    );
  const parts = guards.map((inner) => (Object(inner).guards?.length > 1 ? `(${guardName(inner)})` : guardName(inner)));
  return answer(false) ? `not ${parts[0]}` : parts.join(answer(true, false) ? ' or ' : ' and ');
}

/** XState's own actions, such as `assign`, are left out. */
export const actionNames = (actions: readonly unknown[]): string[] =>
  actions.map(nameOf).filter((name) => !name.startsWith('xstate.'));

/** What an `invoke` or a spawn runs, by the name that its author knows. */
export function sourceName(source: unknown): string {
  if (typeof source === 'string') return source;
  return (source as { config?: { id?: string } }).config?.id ?? 'actor';
}

function invoked(node: AnyStateNode): { id: string; name: string }[] {
  const written = [node.config.invoke ?? []].flat();
  return node.invoke.map(({ id }, index) => ({ id, name: sourceName(written[index]!.src) }));
}

/** The event of a transition, with XState's own events put into words. */
export function eventName({ eventType, source }: AnyTransitionDefinition): string {
  if (!eventType) return 'always';
  if (eventType.startsWith('xstate.done.state.')) return 'done';
  if (eventType.startsWith('xstate.after.')) {
    const delay = eventType.slice('xstate.after.'.length, -source.id.length - 1);
    return Number.isNaN(+delay) ? `after ${delay}` : `after ${delay} ms`;
  }
  const [, outcome, id] = /^xstate\.(done|error|snapshot)\.(?:actor\.)?(.*)$/s.exec(eventType) ?? [];
  if (outcome) return `${invoked(source).find((each) => each.id === id)?.name ?? id} ${outcome}`;
  return eventType.replace(/^@(ability|asc)\./, '');
}

export function transitionsFrom(node: AnyStateNode): AnyTransitionDefinition[] {
  return [...[...node.transitions.values()].flat(), ...(node.always ?? [])];
}

/** Nesting wraps a chart's guards, which hides what kind they are. */
function guardAsWritten(transition: AnyTransitionDefinition, written: AnyStateMachine): unknown {
  const { source, eventType } = transition;
  const peers = (node: AnyStateNode): AnyTransitionDefinition[] =>
    transitionsFrom(node).filter((each) => each.eventType === eventType);
  const under = (node: AnyStateNode): AnyStateNode[] => [node, ...Object.values(node.states).flatMap(under)];
  const node = under(written.root).find(({ id }) => id === source.id);
  return node && peers(node)[peers(source).indexOf(transition)]?.guard;
}

/**
 * A machine as plain data, and for each of its transitions the ids of the edges that draw it. For a lifecycle, `written`
 * is the chart that was nested in it.
 */
export function describeChart(
  machine: AnyStateMachine,
  written: AnyStateMachine = machine,
): { chart: Chart; edgeIds: Map<object, number[]> } {
  const edges: ChartEdge[] = [];
  const edgeIds = new Map<object, number[]>();
  function describe(node: AnyStateNode): ChartState {
    for (const transition of transitionsFrom(node)) {
      const { actions, target = [] } = transition;
      const guard = transition.guard && (guardAsWritten(transition, written) ?? transition.guard);
      const label = {
        event: eventName(transition),
        guard: guard ? guardName(guard) : '',
        actions: actionNames(actions),
      };
      const drawn = (target.length > 0 ? target : [undefined]).map((to, index) => ({
        id: edges.length + index,
        source: node.id,
        target: to?.id,
        ...label,
      }));
      edges.push(...drawn);
      edgeIds.set(
        transition,
        drawn.map(({ id }) => id),
      );
    }
    return {
      id: node.id,
      name: node.key,
      type: node.type,
      initial: node.type === 'compound' ? node.initial.target[0]?.id : undefined,
      notes: [
        ...actionNames(node.entry).map((name) => `entry / ${name}`),
        ...invoked(node).map(({ name }) => `invoke ${name}`),
        ...actionNames(node.exit).map((name) => `exit / ${name}`),
      ],
      children: Object.values(node.states).map(describe),
    };
  }
  return { chart: { root: describe(machine.root), edges }, edgeIds };
}
