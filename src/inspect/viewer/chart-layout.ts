import type { ELK, ElkExtendedEdge, ElkNode, ElkPoint } from 'elkjs/lib/elk-api.js';
import { edgeLabel, innerTransitions, textOf, type NoteLine } from '../edge-label.js';
import type { Chart, ChartEdge, ChartState } from '../protocol/chart.js';
import { monospace } from './styles.js';

export const TITLE_HEIGHT = 28;
export const LINE_HEIGHT = 14;
const MAX_LETTERS = 44;

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface PlacedState extends Box {
  readonly state: ChartState;
  readonly title: string;
  readonly isRegion: boolean;
  /** Its actions and invocations, and the transitions that do not leave it. */
  readonly notes: readonly NoteLine[];
}

export interface PlacedEdge {
  /** Absent for the arrow to an initial state. */
  readonly id: number | undefined;
  readonly points: readonly ElkPoint[];
  readonly label: (Box & { readonly lines: readonly string[] }) | undefined;
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly states: readonly PlacedState[];
  readonly starts: readonly Box[];
  readonly edges: readonly PlacedEdge[];
}

const spacing = {
  'elk.spacing.nodeNode': '22',
  'elk.spacing.edgeNode': '14',
  'elk.spacing.edgeEdge': '10',
  'elk.spacing.edgeLabel': '3',
  'elk.spacing.nodeSelfLoop': '16',
  'elk.layered.spacing.nodeNodeBetweenLayers': '14',
  'elk.layered.spacing.edgeNodeBetweenLayers': '12',
  'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
  'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
};

const clip = (text: string): string => (text.length > MAX_LETTERS ? `${text.slice(0, MAX_LETTERS - 1)}…` : text);
const boxOf = ({ x = 0, y = 0, width = 0, height = 0 }: Partial<Box>): Box => ({ x, y, width, height });

function titleOf({ name, type }: ChartState): string {
  return clip(type === 'parallel' || type === 'history' ? `${name} (${type})` : name);
}

/** Places a chart's states, arrows and labels. All coordinates are the whole chart's. */
export async function layOut(
  engine: Pick<ELK, 'layout'>,
  { root, edges }: Chart,
  direction: 'DOWN' | 'RIGHT',
): Promise<Layout> {
  const pen = document.createElement('canvas').getContext('2d')!;
  function widest(lines: readonly string[], font: string): number {
    pen.font = `${font} ${monospace}`;
    return Math.ceil(Math.max(0, ...lines.map((line) => pen.measureText(line).width)));
  }
  const drawn = new Map<string, Omit<PlacedState, keyof Box>>();
  const links: ElkExtendedEdge[] = [];
  const idOf = (state: string): string => `state ${state}`;

  function toNode(state: ChartState, parent?: ChartState): ElkNode {
    const id = idOf(state.id);
    const notes = [...state.notes.map((text) => [{ text }]), ...innerTransitions(state.id, edges).lines].map((line) =>
      line.map((part) => ({ ...part, text: clip(part.text) })),
    );
    const title = titleOf(state);
    drawn.set(id, { state, title, notes, isRegion: parent?.type === 'parallel' });
    const width = Math.max(widest([title], '600 12px'), widest(notes.map(textOf), '10px'), 40) + 24;
    const height = TITLE_HEIGHT + (notes.length > 0 ? notes.length * LINE_HEIGHT + 4 : 0);
    if (state.children.length === 0) return { id, width, height };
    const children = state.children.map((child) => toNode(child, state));
    if (state.initial) {
      children.unshift({ id: `start ${state.id}`, width: 8, height: 8 });
      links.push({ id: `initial ${state.id}`, sources: [children[0]!.id], targets: [idOf(state.initial)] });
    }
    const layoutOptions = {
      ...spacing,
      'elk.padding': `[top=${height + 2},left=14,bottom=14,right=14]`,
      'elk.nodeSize.constraints': 'MINIMUM_SIZE',
      // Inside a hierarchy, ELK reads this pair along and across the direction of flow.
      'elk.nodeSize.minimum': direction === 'DOWN' ? `(${height},${width})` : `(${width},${height})`,
    };
    return { id, children, layoutOptions };
  }

  function toLink(edge: ChartEdge): ElkExtendedEdge {
    const lines = edgeLabel(edge).map(clip);
    const size = { width: widest(lines, '10px') + 10, height: lines.length * LINE_HEIGHT + 2 };
    const labels = [{ text: lines.join('\n'), ...size, layoutOptions: { 'elk.edgeLabels.inline': 'true' } }];
    return { id: `edge ${edge.id}`, sources: [idOf(edge.source)], targets: [idOf(edge.target!)], labels };
  }

  const top = toNode(root);
  const isBare =
    root.type === 'compound' &&
    root.notes.length === 0 &&
    !edges.some(({ source, target }) => source === root.id || target === root.id);
  const graph: ElkNode = await engine.layout({
    id: 'chart',
    children: isBare ? top.children! : [top],
    edges: [...links, ...edges.filter(({ target }) => target).map(toLink)],
    layoutOptions: {
      ...spacing,
      'elk.direction': direction,
      'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
      'elk.json.shapeCoords': 'ROOT',
      'elk.json.edgeCoords': 'ROOT',
    },
  });
  const under = (node: ElkNode): ElkNode[] => (node.children ?? []).flatMap((child) => [child, ...under(child)]);
  const nodes = under(graph);
  return {
    ...boxOf(graph),
    states: nodes.filter(({ id }) => drawn.has(id)).map((node) => ({ ...drawn.get(node.id)!, ...boxOf(node) })),
    starts: nodes.filter(({ id }) => !drawn.has(id)).map(boxOf),
    edges: graph.edges!.map(({ id, sections = [], labels: [label] = [] }) => ({
      id: label && Number(id.slice('edge '.length)),
      points: sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [startPoint, ...bendPoints, endPoint]),
      label: label && { ...boxOf(label), lines: label.text!.split('\n') },
    })),
  };
}
