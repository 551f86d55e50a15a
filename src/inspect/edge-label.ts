import type { ChartEdge } from './frame.js';

/** The parts of a transition's label, in the usual notation: `event`, `[guard]`, `/ actions`. */
export function edgeLabel({ event, guard, actions }: ChartEdge): string[] {
  return [event, guard && `[${guard}]`, actions.length > 0 ? `/ ${actions.join(', ')}` : ''].filter(Boolean);
}
