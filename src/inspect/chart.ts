import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { actionNames, eventName, guardName, invoked, transitionsFrom } from '../machines/xstate/chart-labels.js';
import type { Chart, ChartEdge, ChartState } from './protocol/chart.js';

/** Nesting wraps a chart's guards, which hides what kind they are, and gives a wildcard one more. */
function guardAsWritten(transition: AnyTransitionDefinition, written: AnyStateMachine): unknown {
  const { source, eventType } = transition;
  const peers = (node: AnyStateNode): AnyTransitionDefinition[] =>
    transitionsFrom(node).filter((each) => each.eventType === eventType);
  const under = (node: AnyStateNode): AnyStateNode[] => [node, ...Object.values(node.states).flatMap(under)];
  const node = under(written.root).find(({ id }) => id === source.id);
  return ((node && peers(node)[peers(source).indexOf(transition)]) ?? transition).guard;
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
      const guard = transition.guard && guardAsWritten(transition, written);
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
