import type { AscState } from '../../../asc/state/asc-state.js';
import { toMillis } from '../../../kernel/timer.js';
import { isStopped } from '../../../machines/xstate/internals.js';
import type { Lane, TimelineItem, TimelineQuery, TimelineView } from '../../protocol/history.js';
import type { Entry, EntryKind } from './history.js';
import { outcomeOf, toneOf, topicOf } from './log-view.js';
import { childName, type Probe } from './probe.js';

const MAX_ITEMS = 300;
/** Up to this many ASCs, every lane is drawn in full. */
const FEW = 4;

const starts = new Set<EntryKind>(['activated', 'taskStarted', 'effectApplied']);
const ends = new Set<EntryKind>(['ended', 'taskEnded', 'effectRemoved']);
const marks = new Set<EntryKind>(['refused', 'effectBlocked', 'cue', 'prediction']);

type Bar = { -readonly [Key in keyof TimelineItem]: TimelineItem[Key] };

/** Reads one ASC's history backwards: a bar opens at its end, or at now, and reaches back until its start is met. */
class LaneBuilder {
  private readonly items: Bar[] = [];
  private readonly bars = new Map<string, Bar>();

  constructor(
    private readonly asc: AscState,
    private readonly start: number,
    private readonly end: number,
  ) {
    const running = { from: start, to: asc.world.api.now, tone: 'plain', outcome: 'running' } as const;
    for (const { id, rules, children } of asc.activations) {
      this.open(id, { ...running, topic: 'ability', name: rules.id });
      for (const child of children)
        if (!isStopped(child)) this.open(child.sessionId, { ...running, topic: 'task', name: childName(child) });
    }
    for (const { handle, effect } of asc.api.getEffects())
      this.open(handle, { ...running, topic: 'effect', name: effect.id });
  }

  read(entry: Entry): void {
    const { kind, key, name } = entry;
    if (!starts.has(kind) && !ends.has(kind) && !marks.has(kind)) return;
    const at = toMillis(entry.at);
    const topic = topicOf(entry);
    const bar = this.bars.get(`${topic}${key}`);
    const item = { topic, name, tone: toneOf(entry), outcome: outcomeOf(entry) };
    if (ends.has(kind)) this.open(key, { ...item, from: this.start, to: at });
    else if (bar) bar.from = at;
    else if (at <= this.end) this.items.push({ ...item, from: at });
  }

  finish(): Lane {
    const items = this.items.filter(({ from }) => from <= this.end).slice(0, MAX_ITEMS);
    return { asc: this.asc.id, items: items.reverse().sort((a, b) => a.from - b.from) };
  }

  private open(key: number | string, bar: Bar): void {
    if (this.bars.has(`${bar.topic}${key}`)) return;
    this.bars.set(`${bar.topic}${key}`, bar);
    this.items.push(bar);
  }
}

export function timelineView(
  { world, history }: Probe,
  query: TimelineQuery,
  ascs: readonly AscState[],
  selected: AscState | undefined,
): TimelineView {
  const end = Math.min(query.end ?? Infinity, world.api.now);
  const start = Math.max(0, end - query.span);
  const pinned = ascs.length <= FEW ? ascs : selected ? [selected] : [];
  const others = ascs.filter((asc) => !pinned.includes(asc));
  const shown = [...pinned, ...others.slice(query.from, query.from + query.count)];
  const builders = new Map(shown.map((asc) => [asc.id, new LaneBuilder(asc, start, end)]));
  history.findLast((entry) => {
    if (toMillis(entry.at) < start) return true;
    builders.get(entry.asc)?.read(entry);
    return false;
  });
  const lanes = Array.from(builders.values(), (builder) => builder.finish());
  return { end, pinned: lanes.splice(0, pinned.length), lanes, from: query.from, total: others.length };
}
