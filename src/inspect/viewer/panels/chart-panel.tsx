import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { ChartView } from '../../protocol/chart.js';
import { ChartDrawing } from '../chart-drawing.js';
import type { Layout } from '../chart-layout.js';
import { IconButton } from '../icon.js';
import { useLayouts } from '../hooks/use-layouts.js';
import { useSize } from '../hooks/use-size.js';

const MAX_FIT = 1.15;
/** Below this, names cannot be read. */
const LEGIBLE = 0.72;
const [MIN_ZOOM, MAX_ZOOM] = [0.05, 3];

interface Camera {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
}

interface Size {
  readonly width: number;
  readonly height: number;
}

const fitOf = (layout: Layout, { width, height }: Size): number =>
  Math.min(MAX_FIT, width / layout.width, height / layout.height);

/** As near to centring the lit states as the chart's edges allow. At a zoom that fits, that centres the chart. */
function aim(layout: Layout, size: Size, zoom: number, active: readonly string[]): Camera {
  const lit = layout.states.filter(({ state }) => state.children.length === 0 && active.includes(state.id));
  function along(axis: 'x' | 'y', side: keyof Size): number {
    const spare = size[side] - layout[side] * zoom;
    if (spare >= 0 || lit.length === 0) return spare / 2;
    const [low, high] = [
      Math.min(...lit.map((box) => box[axis])),
      Math.max(...lit.map((box) => box[axis] + box[side])),
    ];
    const middle = (high - low) * zoom > size[side] ? lit[0]![axis] + lit[0]![side] / 2 : (low + high) / 2;
    return Math.max(spare, Math.min(0, size[side] / 2 - middle * zoom));
  }
  return { x: along('x', 'width'), y: along('y', 'height'), zoom };
}

interface Props {
  readonly view: ChartView | undefined;
  readonly following: boolean;
  readonly onFollow: (follow: boolean) => void;
  readonly onLifecycle: (name: string | undefined) => void;
}

export function ChartPanel({ view, following, onFollow, onLifecycle }: Props): VNode {
  const canvas = useRef<HTMLDivElement>(null);
  const size = useSize(canvas);
  const layouts = useLayouts(view?.chart);
  const [expanded, setExpanded] = useState(false);
  const [showsContext, setShowsContext] = useState(false);
  const [moved, setMoved] = useState<{ layout: Layout; camera: Camera }>();
  const layout =
    layouts instanceof Error ? undefined : layouts?.reduce((a, b) => (fitOf(b, size) > fitOf(a, size) ? b : a));
  const isMoved = moved !== undefined && moved.layout === layout;
  const camera = isMoved
    ? moved.camera
    : layout && view && aim(layout, size, Math.max(LEGIBLE, fitOf(layout, size)), view.active);
  const drawing = useMemo(
    () => layout && view && <ChartDrawing layout={layout} view={view} />,
    [layout, JSON.stringify([view?.active, view?.last, view?.trail])],
  );

  function move(change: (from: Camera) => Camera): void {
    if (layout && camera) setMoved((old) => ({ layout, camera: change(old?.layout === layout ? old.camera : camera) }));
  }
  function zoomBy(factor: number, atX = size.width / 2, atY = size.height / 2): void {
    move(({ x, y, zoom: old }) => {
      const zoom = Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, old * factor));
      return { x: atX - ((atX - x) * zoom) / old, y: atY - ((atY - y) * zoom) / old, zoom };
    });
  }
  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    const { left, top } = canvas.current!.getBoundingClientRect();
    zoomBy(Math.exp(-event.deltaY / 500), event.clientX - left, event.clientY - top);
  }
  function onDrag({ buttons, movementX, movementY, pointerId, currentTarget }: PointerEvent): void {
    if (buttons === 1 && (currentTarget as Element).hasPointerCapture(pointerId))
      move(({ x, y, zoom }) => ({ x: x + movementX, y: y + movementY, zoom }));
  }

  return (
    <section class={expanded ? 'chart expanded' : 'chart'} aria-label="Statechart">
      <header>
        <h2>{view?.path.join(' › ')}</h2>
        {view?.context && (
          <button class="text" aria-pressed={showsContext} onClick={() => setShowsContext(!showsContext)}>
            Context
          </button>
        )}
        <button
          class="text"
          title="Show whichever ability the ASC activated last"
          aria-pressed={following}
          onClick={() => onFollow(!following)}
        >
          Follow
        </button>
        <IconButton icon="expand" label="Enlarge the chart" pressed={expanded} onClick={() => setExpanded(!expanded)} />
      </header>
      {view && view.lifecycles.length > 1 && (
        <div class="tabs" role="tablist">
          {[undefined, ...view.lifecycles].map((tab) => (
            <button
              key={tab?.name}
              role="tab"
              aria-selected={tab?.name === view.lifecycle}
              onClick={() => onLifecycle(tab?.name)}
            >
              {tab?.name ?? 'Chart'} <span>{tab?.state}</span>
            </button>
          ))}
        </div>
      )}
      <div class="canvas" ref={canvas}>
        {camera ? (
          <svg
            onWheel={onWheel}
            onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
            onPointerMove={onDrag}
          >
            <g
              key={view?.id}
              class={isMoved ? 'camera' : 'camera gliding'}
              style={{ transform: `translate(${camera.x}px, ${camera.y}px) scale(${camera.zoom})` }}
            >
              {drawing}
            </g>
          </svg>
        ) : (
          <p class="empty">
            {layouts instanceof Error
              ? `This chart could not be drawn: ${layouts.message}`
              : view
                ? 'Drawing…'
                : 'Nothing is selected.'}
          </p>
        )}
        {showsContext && view?.context && <pre class="context mono">{view.context}</pre>}
        <div class="zoom">
          {isMoved && (
            <button class="text" title="Keep the active states in sight" onClick={() => setMoved(undefined)}>
              Track
            </button>
          )}
          <IconButton icon="minus" label="Zoom out" onClick={() => zoomBy(0.8)} />
          <IconButton icon="plus" label="Zoom in" onClick={() => zoomBy(1.25)} />
          <IconButton
            icon="fit"
            label="Fit the whole chart"
            onClick={() => move(() => aim(layout!, size, fitOf(layout!, size), []))}
          />
        </div>
      </div>
    </section>
  );
}
