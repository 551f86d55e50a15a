import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Frame, Selection } from '../../protocol/frame.js';
import type { Point } from '../../protocol/stage.js';
import type { Send } from '../hooks/use-frames.js';
import { useSize } from '../hooks/use-size.js';
import { IconButton } from '../icon.js';
import { cameraOn, gridStep, grown, type Bounds, type Camera } from './camera.js';
import { StageDrawing, teamClass } from './stage-drawing.js';

/** A press that moves fewer pixels than this is a click. */
const DRAG_PIXELS = 3;
const arrows: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const hints = {
  watching: 'Page Up and Page Down choose a body, and the arrow keys pan.',
  hosted:
    'Click to aim, double-click or Enter to confirm, and drag a body to move it. The arrow keys aim, and with Shift move the body that Page Up and Page Down choose.',
};

interface Props {
  readonly frame: Frame;
  /** Whether controls may be sent: the world is live and in reach. */
  readonly live: boolean;
  readonly send: Send;
  readonly onSelect: (selection: Selection) => void;
}

export function StagePanel({ frame: { stage: view, selection, host }, live, send, onSelect }: Props): VNode {
  const floor = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(floor);
  const seen = useRef({ bounds: undefined as Bounds | undefined, teams: [] as string[] }).current;
  const press = useRef<{ from: Point; camera: Camera; asc: string | undefined; dragged: boolean }>(undefined);
  const [chosen, setChosen] = useState<Camera>();
  const bodies = view?.bodies ?? [];
  const present = new Set([...bodies, ...(view?.projectiles ?? [])].flatMap(({ team }) => team ?? []));
  for (const team of present) if (!seen.teams.includes(team)) seen.teams.push(team);
  if (view) seen.bounds = grown(seen.bounds, view);
  // The floor must not shift under a body that is being dragged.
  const fitted = press.current?.camera ?? (seen.bounds && cameraOn(seen.bounds, width, height));
  const camera = chosen ?? fitted ?? { x: 0, y: 0, scale: 1 };
  const { scale } = camera;
  const step = gridStep(camera);
  const caster = live ? host?.caster : undefined;

  const toPixels = ({ x, y }: Point): Point => ({
    x: (x - camera.x) * scale + width / 2,
    y: (y - camera.y) * scale + height / 2,
  });
  function toWorld({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = floor.current!.getBoundingClientRect();
    const round = (value: number): number => Number(value.toFixed(Math.max(0, Math.ceil(Math.log10(scale)))));
    return {
      x: round(camera.x + (clientX - left - width / 2) / scale),
      y: round(camera.y + (clientY - top - height / 2) / scale),
    };
  }
  function zoomBy(factor: number, { x, y }: Point = camera): void {
    const next = Math.min(1e6, Math.max(1e-6, scale * factor));
    setChosen({ x: x + ((camera.x - x) * scale) / next, y: y + ((camera.y - y) * scale) / next, scale: next });
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    const asc = (event.target as Element).closest<SVGElement>('.body')?.dataset['asc'];
    press.current = { from: { x: event.clientX, y: event.clientY }, camera, asc, dragged: false };
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  }
  function onPointerMove(event: PointerEvent): void {
    const held = press.current;
    if (!held) return;
    const [x, y] = [event.clientX - held.from.x, event.clientY - held.from.y];
    if (!(held.dragged ||= Math.hypot(x, y) >= DRAG_PIXELS)) return;
    if (caster !== undefined && held.asc !== undefined) send({ type: 'move', asc: held.asc, to: toWorld(event) });
    else setChosen({ x: held.camera.x - x / scale, y: held.camera.y - y / scale, scale });
  }
  function onPointerUp(event: PointerEvent): void {
    const held = press.current;
    press.current = undefined;
    if (!held || held.dragged || event.type === 'pointercancel') return;
    const body = bodies.find(({ asc }) => asc === held.asc);
    if (caster !== undefined) send({ type: 'aim', asc: caster, to: body?.at ?? toWorld(event) });
    else if (held.asc !== undefined) onSelect({ asc: held.asc });
  }
  const confirm = (): void => void (caster !== undefined && send({ type: 'confirmInput', asc: caster }));

  function nudge({ x, y }: Point, movesBody: boolean): void {
    const moved = (from: Point): Point => ({ x: from.x + (x * step) / 2, y: from.y + (y * step) / 2 });
    const body = bodies.find(({ asc }) => asc === (movesBody ? selection.asc : caster));
    if (caster === undefined) setChosen({ ...moved(camera), scale });
    else if (body)
      send({ type: movesBody ? 'move' : 'aim', asc: body.asc, to: moved((!movesBody && body.aim) || body.at) });
  }
  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    const index = bodies.findIndex(({ asc }) => asc === selection.asc);
    if (Object.hasOwn(arrows, key)) nudge(arrows[key]!, shiftKey);
    else if (key === 'PageUp') onSelect({ asc: bodies.at(Math.max(index, 0) - 1)?.asc });
    else if (key === 'PageDown') onSelect({ asc: bodies[(index + 1) % bodies.length]?.asc });
    else if (key === 'Enter') confirm();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const hint = caster === undefined ? hints.watching : hints.hosted;
  const origin = toPixels({ x: 0, y: 0 });
  const cell = step * scale;
  return (
    <section class="stage" aria-label="Stage">
      <header>
        <h2>Stage</h2>
        <div class="legend">
          {[...present].map((team) => (
            <span key={team} class={teamClass(seen.teams, team)}>
              <svg viewBox="-6 -6 12 12" aria-hidden="true">
                <circle class="disc" r="4.5" />
              </svg>
              {team}
            </span>
          ))}
          {view && view.rewinds.length > 0 && (
            <span class="rewind">
              <svg viewBox="-6 -6 12 12" aria-hidden="true">
                <circle r="4.5" />
              </svg>
              judged here
            </span>
          )}
        </div>
      </header>
      <div
        class="floor"
        ref={floor}
        style={{
          backgroundSize: `${cell}px ${cell}px`,
          backgroundPosition: `${origin.x % cell}px ${origin.y % cell}px`,
        }}
      >
        <svg
          class={caster === undefined ? '' : 'aiming'}
          tabindex={0}
          role="application"
          aria-label={hint}
          onPointerDown={onPointerDown}
          onPointerMove={onPointerMove}
          onPointerUp={onPointerUp}
          onPointerCancel={onPointerUp}
          onDblClick={confirm}
          onKeyDown={onKeyDown}
          onWheel={(event) => (event.preventDefault(), zoomBy(Math.exp(-event.deltaY / 500), toWorld(event)))}
        >
          {view && (
            <StageDrawing view={view} projection={{ scale, toPixels }} teams={seen.teams} selected={selection.asc} />
          )}
        </svg>
        <p class="caption">
          {caster !== undefined && 'Click to aim, double-click to confirm, drag to move. '}Grid lines are{' '}
          {Number(step.toPrecision(1))} apart.{view && view.omitted > 0 && ` ${view.omitted} more are not drawn.`}
        </p>
        <div class="zoom">
          <IconButton icon="minus" label="Zoom the stage out" onClick={() => zoomBy(0.8)} />
          <IconButton icon="plus" label="Zoom the stage in" onClick={() => zoomBy(1.25)} />
          <IconButton
            icon="fit"
            label="Fit the bodies"
            onClick={() => ((seen.bounds = undefined), setChosen(undefined))}
          />
        </div>
      </div>
    </section>
  );
}
