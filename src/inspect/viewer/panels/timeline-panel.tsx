import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Frame, Selection } from '../../protocol/frame.js';
import type { Lane, TimelineQuery, TimelineView } from '../../protocol/history.js';
import { LongList } from '../long-list.js';
import { seconds } from '../seconds.js';
import { useSize } from '../hooks/use-size.js';
import { describe, FullTrack, THIN_HEIGHT, ThinTrack, tracks, type Scale, type Stop } from './timeline-tracks.js';

const spans = [2000, 10_000, 60_000];
/** Below this width, a lane's name has a line of its own, of this height. */
const NARROW = 560;
const NAME_HEIGHT = 18;
const KEYS =
  'Arrow keys move between items. Page Up and Page Down look back and forward, Home goes to the start and End to now.';

type Change = (changes: Partial<TimelineQuery>) => void;

export function TimelineFilters({ query, onChange }: { query: TimelineQuery; onChange: Change }): VNode {
  return (
    <>
      {spans.map((span) => (
        <button key={span} class="text" aria-pressed={query.span === span} onClick={() => onChange({ span })}>
          {seconds(span, 0)}
        </button>
      ))}
      {query.end !== undefined && (
        <button class="text" onClick={() => onChange({ end: undefined })}>
          Jump to now
        </button>
      )}
      <div class="legend colours">
        {tracks.slice(0, 5).map((topic) => (
          <span key={topic} class={topic}>
            <i class="dot" />
            {topic === 'net' ? 'prediction' : topic}
          </span>
        ))}
        <span class="bad">
          <i class="dot" />
          refused, cancelled
        </span>
      </div>
    </>
  );
}

/** Left and Right go through a lane in order of time, and Up and Down go from lane to lane. */
function neighbour(root: HTMLElement, from: HTMLElement, key: string): HTMLElement | undefined {
  const stopsIn = (parent: Element | undefined): HTMLElement[] => [
    ...(parent?.querySelectorAll<HTMLElement>('[data-stop]') ?? []),
  ];
  const rows = [...root.querySelectorAll('.axis, .lane')].filter((row) => stopsIn(row).length > 0);
  const row = rows.findIndex((each) => each.contains(from));
  if (row < 0) return stopsIn(root).find(({ tabIndex }) => tabIndex === 0);
  const step = key === 'ArrowLeft' || key === 'ArrowUp' ? -1 : 1;
  if (key === 'ArrowUp' || key === 'ArrowDown') return stopsIn(rows[row + step])[0];
  const stops = stopsIn(rows[row]);
  return stops.at((stops.indexOf(from) + step) % stops.length);
}

interface Props {
  readonly frame: Frame;
  readonly view: TimelineView;
  readonly span: number;
  readonly onChange: Change;
  readonly onSelect: (selection: Selection) => void;
}

export function TimelinePanel({ frame, view, span, onChange, onSelect }: Props): VNode {
  const root = useRef<HTMLDivElement>(null);
  const axis = useRef<HTMLDivElement>(null);
  const drag = useRef<{ x: number; end: number } | undefined>(undefined);
  /** Whether the window stands still only because an item has the focus, and would otherwise slide away. */
  const held = useRef(false);
  const [current, setCurrent] = useState<string>();
  const [focused, setFocused] = useState(false);
  const narrow = useSize(root).width < NARROW;
  const room = useSize(axis).width;
  // The margin on the right is for the names of what has only just begun.
  const width = Math.max(1, room - (narrow ? 40 : 70));
  const start = Math.max(0, view.end - span);
  const scale: Scale = { x: (ms) => ((ms - start) / span) * width, room };
  const { x } = scale;
  const step = span / (width > 600 ? 10 : 5);
  const ticks = Array.from({ length: span / step + 1 }, (_, index) => (Math.ceil(start / step) + index) * step).filter(
    (at) => at <= start + span,
  );
  const item = [...view.redefines, ...view.pinned.flatMap(({ items }) => items)].find(({ id }) => id === current);
  const names = [...view.pinned, ...view.lanes].map(({ asc }) => `lane ${asc}`);
  const tabStop = item?.id ?? [current, `lane ${frame.selection.asc}`].find((id) => names.includes(id!)) ?? names[0];

  function lookAt(end: number): void {
    held.current = false;
    const earliest = Math.max(span, end);
    onChange({ end: earliest < frame.now ? earliest : undefined });
  }

  function pan(event: PointerEvent): void {
    if (drag.current && event.buttons === 1)
      lookAt(drag.current.end - ((event.clientX - drag.current.x) / width) * span);
  }

  function hold(wanted: boolean): void {
    if (wanted === held.current || (wanted && view.end !== frame.now)) return;
    held.current = wanted;
    onChange({ end: wanted ? view.end : undefined });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const ends: Record<string, number> = {
      PageUp: view.end - span / 2,
      PageDown: view.end + span / 2,
      Home: view.since + span * 0.9,
      End: Infinity,
    };
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key.startsWith('Arrow')) neighbour(root.current!, event.target as HTMLElement, event.key)?.focus();
    else if (event.key in ends) {
      // The item that has the focus may be about to leave the window.
      if ((event.target as Element).closest('.item, .redefine')) root.current!.focus();
      lookAt(ends[event.key]!);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const stop: Stop = (id) => ({
    'data-stop': true,
    tabIndex: id === tabStop ? 0 : -1,
    onFocus: () => (setCurrent(id), hold(!names.includes(id))),
    onPointerDown: () => setCurrent(id),
  });
  const row = (lane: Lane, Track: typeof FullTrack): VNode => (
    <div class={lane.destroyed ? 'lane destroyed' : 'lane'} key={lane.asc}>
      <button
        class="name"
        title={lane.destroyed ? `${lane.asc} (destroyed)` : lane.asc}
        aria-current={lane.asc === frame.selection.asc}
        onClick={({ detail }) => {
          // A thin lane is replaced by a full one, and its button goes with it.
          if (detail === 0 && Track === ThinTrack) root.current!.focus();
          onSelect({ asc: lane.asc });
        }}
        {...stop(`lane ${lane.asc}`)}
      >
        <bdi>
          {lane.asc}
          {lane.destroyed && <small> destroyed</small>}
        </bdi>
      </button>
      <Track lane={lane} scale={scale} stop={stop} />
    </div>
  );
  return (
    <div
      class={narrow ? 'timeline narrow' : 'timeline'}
      ref={root}
      role="group"
      aria-label="Timeline"
      aria-description={KEYS}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onFocusIn={() => setFocused(true)}
      onFocusOut={({ relatedTarget }) => {
        if (root.current?.contains(relatedTarget as Node | null)) return;
        setFocused(false);
        hold(false);
      }}
      // The mouse leaves the focus where it is, so that the arrow keys stay the game's.
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={({ target, clientX }) => {
        drag.current = (target as Element).closest('.track') ? { x: clientX, end: view.end } : undefined;
        if (!(target as Element).closest('[data-stop]')) setCurrent(undefined);
      }}
      onPointerMove={pan}
    >
      <div class="axis mono" ref={axis}>
        {view.since > start && <div class="unknown" style={{ width: `${Math.min(x(view.since), width)}px` }} />}
        {ticks.map((at) => (
          <span key={at} style={{ left: `${x(at)}px` }}>
            {seconds(at, step < 1000 ? 1 : 0)}
          </span>
        ))}
        {view.end === frame.now && <i class="now" style={{ left: `${x(frame.now)}px` }} />}
        {view.redefines.map((each) => (
          <b
            key={each.id}
            class="redefine"
            role="img"
            title={describe(each)}
            style={{ left: `${x(each.from)}px` }}
            {...stop(each.id)}
          >
            redefine
          </b>
        ))}
      </div>
      <LongList
        rowHeight={THIN_HEIGHT + 1 + (narrow ? NAME_HEIGHT : 0)}
        total={view.total}
        from={view.from}
        onRange={onChange}
        head={view.pinned.map((lane) => row(lane, FullTrack))}
      >
        {view.lanes.map((lane) => row(lane, ThinTrack))}
      </LongList>
      {item ? (
        <p class="details">{describe(item)}</p>
      ) : focused ? (
        <p class="details dim">{KEYS}</p>
      ) : (
        view.since > start && <p class="details dim">No history before {seconds(view.since, 3)}.</p>
      )}
    </div>
  );
}
