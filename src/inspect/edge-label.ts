import type { ChartEdge } from './protocol/chart.js';

/** The parts of a transition's label, in the usual notation: `event`, `[guard]`, `/ actions`. */
export function edgeLabel({ event, guard, actions }: ChartEdge): string[] {
  return [event, guard && `[${guard}]`, actions.length > 0 ? `/ ${actions.join(', ')}` : ''].filter(Boolean);
}

/** A state with more inner transitions than this lists them by their actions. */
const MAX_UNGROUPED = 20;
const LINE_LETTERS = 64;

/** A line of text inside a state, in parts. A part that stands for a transition has the id of its edge. */
export type NoteLine = readonly { readonly text: string; readonly edge?: number }[];

/** The transitions that do not leave a state: a line for each, or if there are many, each action over its events. */
export function innerTransitions(state: string, edges: readonly ChartEdge[]): { grouped: boolean; lines: NoteLine[] } {
  const inner = edges.filter(({ source, target }) => source === state && !target);
  if (inner.length <= MAX_UNGROUPED)
    return { grouped: false, lines: inner.map((edge) => [{ text: edgeLabel(edge).join(' '), edge: edge.id }]) };
  const actionsOf = ({ actions }: ChartEdge): string => actions.join(', ') || 'nothing';
  const lines = [...new Set(inner.map(actionsOf))].flatMap((actions) => {
    const group: NoteLine[number][][] = [[{ text: `/ ${actions} on` }]];
    for (const edge of inner.filter((each) => actionsOf(each) === actions)) {
      const text = ` ${edgeLabel({ ...edge, actions: [] }).join(' ')}`;
      if (textOf(group.at(-1)!).length + text.length > LINE_LETTERS) group.push([{ text: ' ' }]);
      group.at(-1)!.push({ text, edge: edge.id });
    }
    return group;
  });
  return { grouped: true, lines };
}

export const textOf = (line: NoteLine): string => line.map(({ text }) => text).join('');
