import type { AnyStateMachine } from 'xstate';
import type { AbilityDefinition } from '../api/definition-types.js';
import { abilityDefinition } from '../asc/state/ability-rules.js';
import { isObject } from '../validation/checks.js';
import { describeChart } from './chart.js';
import { edgeLabel, innerTransitions, textOf } from './edge-label.js';
import type { ChartEdge, ChartState } from './protocol/chart.js';

/** Writes as an entity whatever could mean something to Mermaid, to Markdown or to HTML. */
function escape(text: string): string {
  return text
    .replace(/[^\p{L}\p{N} .,/]/gu, (character) => `#${character.codePointAt(0)};`)
    .replace(/(?<=direction) /gi, '#32;');
}

function machineOf(subject: unknown): AnyStateMachine {
  if (isObject(subject) && 'root' in subject && 'getTransitionData' in subject)
    return subject as unknown as AnyStateMachine;
  const { machine, lifecycle } = abilityDefinition(subject, 'toMermaid', 'the ability');
  return machine ?? lifecycle;
}

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
const flatten = (state: ChartState): ChartState[] => [state, ...state.children.flatMap(flatten)];

/**
 * An ability's chart, or any XState machine, as the text of a Mermaid state diagram. An ability that has no machine is
 * drawn as the lifecycle that it runs. Names stay text, whatever they contain.
 *
 * @example
 * writeFileSync('fireball.mmd', toMermaid(fireball));
 */
export function toMermaid(ability: AbilityDefinition | AnyStateMachine): string {
  const { root, edges } = describeChart(machineOf(ability)).chart;
  const ids = new Map(flatten(root).map(({ id }, index) => [id, `s${index}`]));
  const label = (edge: ChartEdge): string => escape(edgeLabel(edge).join(' '));
  const sideNotes: string[] = [];

  function inside({ type, initial, children }: ChartState): string[] {
    if (type === 'parallel')
      return children.flatMap((child, index) => [...(index > 0 ? ['--'] : []), ...declare(child)]);
    return [
      ...children.flatMap(declare),
      ...(initial ? [`[*] --> ${ids.get(initial)}`] : []),
      ...children.filter((child) => child.type === 'final').map(({ id }) => `${ids.get(id)} --> [*]`),
    ];
  }

  function declare(state: ChartState): string[] {
    const name = escape(state.type === 'history' ? `${state.name} (history)` : state.name);
    const isLeaf = state.children.length === 0;
    const { grouped, lines } = innerTransitions(state.id, edges);
    const inner = lines.map((line) => escape(textOf(line).trim()));
    if (grouped) sideNotes.push(`note right of ${ids.get(state.id)}`, ...indent(inner), 'end note');
    const notes = [...state.notes.map(escape), ...(grouped ? [] : inner)];
    // Mermaid leaves room for only one line in the title of a state that has children.
    const head = `state "${[name, ...notes].join(isLeaf ? '<br>' : ' · ')}" as ${ids.get(state.id)}`;
    return isLeaf ? [head] : [`${head} {`, ...indent(inside(state)), '}'];
  }

  const rootShows =
    root.type !== 'compound' ||
    root.notes.length > 0 ||
    edges.some(({ source, target }) => source === root.id || target === root.id);
  const arrows = edges
    .filter(({ target }) => target)
    .map((edge) => `${ids.get(edge.source)} --> ${ids.get(edge.target!)}: ${label(edge)}`);
  return `${['stateDiagram-v2', ...indent([...(rootShows ? declare(root) : inside(root)), ...arrows, ...sideNotes])].join('\n')}\n`;
}
