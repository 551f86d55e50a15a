import type { VNode } from 'preact';
import type { ChartView } from '../protocol/chart.js';
import { LINE_HEIGHT, TITLE_HEIGHT, type Layout, type PlacedEdge, type PlacedState } from './chart-layout.js';

const CORNER = 7;

type Points = PlacedEdge['points'];

function towards(from: Points[0], to: Points[0], most: number): string {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const share = Math.min(most / length, 0.5);
  return `${from.x + (to.x - from.x) * share} ${from.y + (to.y - from.y) * share}`;
}

function roundedLine(points: Points): string {
  const parts = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? 'L' : 'M'}${point.x} ${point.y}`;
    return `L${towards(point, before, CORNER)}Q${point.x} ${point.y} ${towards(point, after, CORNER)}`;
  });
  return parts.join('');
}

function Arrow({ points, mark }: { points: Points; mark: string }): VNode | null {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return null;
  const angle = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  return (
    <g class={`edge ${mark}`}>
      <path class="wire" d={roundedLine(points)} />
      <path class="tip" d="M0 0l-7 -3.5v7z" transform={`translate(${tip.x} ${tip.y}) rotate(${angle})`} />
    </g>
  );
}

function State({
  placed,
  active,
  markOf,
}: {
  placed: PlacedState;
  active: boolean;
  markOf: (edge?: number) => string;
}): VNode {
  const { x, y, width, height, state, title, notes, isRegion } = placed;
  const classes = ['node', state.children.length > 0 ? 'parent' : 'leaf', isRegion && 'region', active && 'lit'];
  return (
    <g class={classes.filter(Boolean).join(' ')} data-state={state.name} transform={`translate(${x} ${y})`}>
      <rect width={width} height={height} rx={7} />
      {state.type === 'final' && <rect class="ring" x={3} y={3} width={width - 6} height={height - 6} rx={4.5} />}
      <text class="title" x={12} y={18}>
        {title}
      </text>
      {notes.map((line, index) => (
        <text key={index} class="note" x={12} y={TITLE_HEIGHT + 6 + index * LINE_HEIGHT}>
          {line.map(({ text, edge }, part) => (
            <tspan key={part} class={edge === undefined && line.length > 1 ? 'action' : markOf(edge)}>
              {text}
            </tspan>
          ))}
        </text>
      ))}
    </g>
  );
}

/** A laid-out chart, with the active states lit and the latest transitions marked. */
export function ChartDrawing({ layout, view }: { layout: Layout; view: ChartView }): VNode {
  const markOf = (edge = -1): string => (view.last.includes(edge) ? 'last' : view.trail.includes(edge) ? 'trail' : '');
  return (
    <>
      {layout.states.map((placed) => (
        <State key={placed.state.id} placed={placed} active={view.active.includes(placed.state.id)} markOf={markOf} />
      ))}
      {layout.edges.map(({ id, points }, index) => (
        <Arrow key={index} points={points} mark={markOf(id)} />
      ))}
      {layout.starts.map(({ x, y, width }, index) => (
        <circle key={index} class="start" cx={x + width / 2} cy={y + width / 2} r={width / 2} />
      ))}
      {layout.edges.map(
        ({ id, label }) =>
          label && (
            <g key={`label ${id}`} class={`label ${markOf(id)}`} transform={`translate(${label.x} ${label.y})`}>
              <rect width={label.width} height={label.height} rx={4} />
              {label.lines.map((line, index) => (
                <text
                  key={index}
                  class={index > 0 ? 'more' : undefined}
                  x={label.width / 2}
                  y={11.5 + index * LINE_HEIGHT}
                >
                  {line}
                </text>
              ))}
            </g>
          ),
      )}
    </>
  );
}
