import type { VNode } from 'preact';
import type { Lane, TimelineItem, Topic } from '../../protocol/history.js';
import { seconds } from '../seconds.js';

export const tracks: Topic[] = ['ability', 'task', 'effect', 'cue', 'net', 'input', 'world'];
export const THIN_HEIGHT = 25;
const ROW_HEIGHT = 18;
/** A track gains rows up to the first for the sake of names, and up to the second so that no bar lies on another. */
const [MAX_NAMED_ROWS, MAX_ROWS] = [5, 16];
const LETTER_WIDTH = 6;

export interface Scale {
  /** From the world's time to pixels. */
  x(ms: number): number;
  /** The width of a track. */
  readonly room: number;
}

export function describe({ name, outcome, why, from, to, earlier, count }: TimelineItem): string {
  const start = earlier ? `began earlier than ${seconds(from, 3)},` : seconds(from, 3);
  const end = to === undefined ? '' : outcome === 'running' ? ' until now' : ` to ${seconds(to, 3)}`;
  const what = `${name} ${outcome}${why ? `: ${why}` : ''}`.trim();
  return `${what} (${count ? `the last of ${count}, at ` : ''}${start}${end})`;
}

interface Placed {
  readonly item: TimelineItem;
  readonly left: number;
  readonly width: number;
  readonly row: number;
  /** A name is drawn whole or not at all. */
  label: string | undefined;
  /** How far the name is moved to the left, to end inside the track. */
  readonly shift: number;
}

const labelOf = ({ name, outcome, earlier }: TimelineItem): string =>
  `${earlier ? '… ' : ''}${name.replace(/^GameplayCue\./, '') || outcome}`;
const labelWidth = (label?: string): number => (label ? label.length * LETTER_WIDTH + 9 : 0);
const barEnd = ({ left, width }: Placed): number => left + width;

/** Gives each item the first row of its track that has room for it and its name. When rows run out, names give way. */
function pack(items: readonly TimelineItem[], { x, room }: Scale): { placed: Placed[]; rows: number } {
  const placed: Placed[] = [];
  let rows = 0;
  for (const topic of tracks) {
    const latest: Placed[] = [];
    // The start of a lasting cue is the left edge of its bar.
    for (const item of items.filter((each) => each.topic === topic && each.outcome !== 'active')) {
      const left = Math.max(0, x(item.from));
      const width = Math.max(3, Math.min(x(item.to ?? item.from), room) - left);
      const label = labelOf(item);
      const excess = Math.max(0, left + labelWidth(label) - room);
      // A mark's name goes to its other side.
      const shift = Math.min(left, excess > 0 && item.to === undefined ? labelWidth(label) : excess);
      const isClear = (other: Placed): boolean =>
        Math.max(barEnd(other) - 0.5, other.left - other.shift + labelWidth(other.label)) <= left - shift;
      let index = latest.findIndex(isClear);
      const isFull = latest.every((other) => (other.item.to ?? other.item.from) > item.from);
      if (index < 0 && latest.length < (isFull ? MAX_ROWS : MAX_NAMED_ROWS)) index = latest.length;
      else if (index < 0) {
        index = latest.indexOf(latest.reduce((a, b) => (barEnd(b) < barEnd(a) ? b : a)));
        latest[index]!.label = undefined;
      }
      placed.push((latest[index] = { item, left, width, row: rows + index, label, shift }));
    }
    rows += latest.length;
  }
  return { placed: placed.sort((a, b) => a.item.from - b.item.from), rows };
}

/** The attributes that make something a stop for the arrow keys. */
export type Stop = (id: string) => object;

export interface TrackProps {
  readonly lane: Lane;
  readonly scale: Scale;
  readonly stop: Stop;
}

function Crowded({ lane: { crowdedUntil }, scale }: Omit<TrackProps, 'stop'>): VNode | null {
  return crowdedUntil === undefined ? null : (
    <div class="unknown" style={{ width: `${Math.min(scale.x(crowdedUntil), scale.room)}px` }}>
      <span>Too much to draw</span>
    </div>
  );
}

export function FullTrack({ lane, scale, stop }: TrackProps): VNode {
  const { placed, rows } = pack(lane.items, scale);
  return (
    <div class="track" style={{ height: `${Math.max(1, rows) * ROW_HEIGHT + 8}px` }}>
      <Crowded lane={lane} scale={scale} />
      {placed.map(({ item, left, width, row, label, shift }) => {
        const isBar = item.to !== undefined;
        const open = item.earlier || scale.x(item.from) < 0;
        return (
          <div
            key={item.id}
            class={`item ${item.topic} ${item.tone} ${isBar ? 'span' : 'mark'}${open ? ' open' : ''}`}
            role="img"
            title={describe(item)}
            style={{ left: `${left}px`, top: `${4 + row * ROW_HEIGHT}px`, width: `${isBar ? width : 8}px` }}
            {...stop(item.id)}
          >
            <i />
            {label && <span style={isBar || shift === 0 ? { left: `${-shift}px` } : { right: '14px' }}>{label}</span>}
          </div>
        );
      })}
    </div>
  );
}

/** One path for each colour, since there may be thousands of items in sight. */
export function ThinTrack({ lane, scale }: TrackProps): VNode {
  const paths = new Map<string, string>();
  for (const { topic, tone, from, to = from } of lane.items) {
    const key = `${topic} ${tone}`;
    const left = Math.max(0, scale.x(from));
    const y = 5 + Math.min(tracks.indexOf(topic), 4) * 4;
    paths.set(key, `${paths.get(key) ?? ''}M${left.toFixed(1)} ${y}h${Math.max(3, scale.x(to) - left - 1).toFixed(1)}`);
  }
  return (
    <div class="track">
      <Crowded lane={lane} scale={scale} />
      <svg height={THIN_HEIGHT}>
        {Array.from(paths, ([key, d]) => (
          <path key={key} class={key} d={d} />
        ))}
      </svg>
    </div>
  );
}
