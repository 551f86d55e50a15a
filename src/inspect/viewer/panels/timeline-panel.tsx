import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Frame, Selection } from '../../protocol/frame.js';
import type { Lane, TimelineItem, TimelineQuery, TimelineView, Topic } from '../../protocol/history.js';
import { LongList } from '../long-list.js';
import { seconds } from '../seconds.js';
import { useSize } from '../use-size.js';

const spans = [2000, 10_000, 60_000];
const tracks: Topic[] = ['ability', 'task', 'effect', 'cue', 'net'];
const LANE_HEIGHT = 26;
const ROW_HEIGHT = 18;
const MAX_ROWS = 5;
const LETTER_WIDTH = 6;

type Change = (changes: Partial<TimelineQuery>) => void;
/** From the world's time to pixels. */
type Scale = (ms: number) => number;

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
      <div class="legend">
        {tracks.map((topic) => (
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

interface Placed {
  readonly item: TimelineItem;
  readonly left: number;
  readonly width: number;
  readonly row: number;
  /** Pixels that are free for its name. */
  room: number;
}

/** Gives each item the first row of its track that is free where it begins. */
function pack(items: readonly TimelineItem[], x: Scale): { placed: Placed[]; rows: number } {
  const placed: Placed[] = [];
  let rows = 0;
  for (const topic of tracks) {
    const latest: Placed[] = [];
    for (const item of items.filter((each) => each.topic === topic)) {
      const left = x(item.from);
      const free = latest.findIndex(
        (other) => (other.item.to ?? other.item.from + 1) <= item.from && other.left + 6 <= left,
      );
      const index = free >= 0 ? free : Math.min(latest.length, MAX_ROWS - 1);
      if (latest[index]) latest[index].room = left - latest[index].left;
      const width = Math.max(3, x(item.to ?? item.from) - left);
      placed.push((latest[index] = { item, left, width, row: rows + index, room: Infinity }));
    }
    rows += latest.length;
  }
  return { placed, rows };
}

function describe({ name, outcome, from, to }: TimelineItem): string {
  return `${name}: ${outcome} (${seconds(from, 3)}${to === undefined ? '' : ` to ${seconds(to, 3)}`})`;
}

const classOf = ({ topic, tone, to }: TimelineItem): string =>
  `item ${topic} ${tone} ${to === undefined ? 'mark' : 'span'}`;

function FullTrack({ lane, x }: { lane: Lane; x: Scale }): VNode {
  const { placed, rows } = pack(lane.items, x);
  return (
    <div class="track" style={{ height: `${Math.max(1, rows) * ROW_HEIGHT + 8}px` }}>
      {placed.map(({ item, left, width, row, room }, index) => (
        <div
          key={index}
          class={classOf(item)}
          title={describe(item)}
          style={{ left: `${left}px`, top: `${4 + row * ROW_HEIGHT}px` }}
        >
          <i style={item.to === undefined ? undefined : { width: `${width}px` }} />
          {room > 7 * LETTER_WIDTH && (
            <span style={room < Infinity ? { maxWidth: `${room - 4}px` } : undefined}>
              {item.name.replace(/^GameplayCue\./, '')}
            </span>
          )}
        </div>
      ))}
    </div>
  );
}

/** One path for each colour, since there may be thousands of items in sight. */
function ThinTrack({ lane, x }: { lane: Lane; x: Scale }): VNode {
  const paths = new Map<string, string>();
  for (const { topic, tone, from, to = from } of lane.items) {
    const key = `${topic} ${tone}`;
    const line = `M${x(from).toFixed(1)} ${5 + tracks.indexOf(topic) * 4}h${Math.max(3, x(to) - x(from) - 1).toFixed(1)}`;
    paths.set(key, (paths.get(key) ?? '') + line);
  }
  return (
    <svg class="track" height={LANE_HEIGHT - 1}>
      {Array.from(paths, ([key, d]) => (
        <path key={key} class={key} d={d} />
      ))}
    </svg>
  );
}

interface Props {
  readonly frame: Frame;
  readonly view: TimelineView;
  readonly span: number;
  readonly onChange: Change;
  readonly onSelect: (selection: Selection) => void;
}

export function TimelinePanel({ frame, view, span, onChange, onSelect }: Props): VNode {
  const axis = useRef<HTMLDivElement>(null);
  const drag = useRef<{ x: number; end: number } | undefined>(undefined);
  // The margin on the right is for the names of what has only just begun.
  const width = Math.max(1, useSize(axis).width - 70);
  const start = Math.max(0, view.end - span);
  const x: Scale = (ms) => ((ms - start) / span) * width;
  const step = span / (width > 600 ? 10 : 5);
  const ticks = Array.from({ length: span / step + 1 }, (_, index) => (Math.ceil(start / step) + index) * step).filter(
    (at) => at <= start + span,
  );

  function pan(event: PointerEvent): void {
    if (!drag.current || event.buttons !== 1) return;
    const end = Math.max(span, drag.current.end - ((event.clientX - drag.current.x) / width) * span);
    onChange({ end: end < frame.now ? end : undefined });
  }
  const row = (lane: Lane, Track: typeof FullTrack): VNode => (
    <div class="lane" key={lane.asc}>
      <button
        class="name"
        title={lane.asc}
        aria-current={lane.asc === frame.selection.asc}
        onClick={() => onSelect({ asc: lane.asc })}
      >
        <bdi>{lane.asc}</bdi>
      </button>
      <Track lane={lane} x={x} />
    </div>
  );
  return (
    <div
      class="timeline"
      onPointerDown={(event) =>
        (drag.current = (event.target as Element).closest('.track') ? { x: event.clientX, end: view.end } : undefined)
      }
      onPointerMove={pan}
    >
      <div class="axis mono" ref={axis}>
        {ticks.map((at) => (
          <span key={at} style={{ left: `${x(at)}px` }}>
            {seconds(at, step < 1000 ? 1 : 0)}
          </span>
        ))}
        {view.end === frame.now && <i class="now" style={{ left: `${x(frame.now)}px` }} />}
      </div>
      <LongList
        rowHeight={LANE_HEIGHT}
        total={view.total}
        from={view.from}
        onRange={onChange}
        head={view.pinned.map((lane) => row(lane, FullTrack))}
      >
        {view.lanes.map((lane) => row(lane, ThinTrack))}
      </LongList>
    </div>
  );
}
