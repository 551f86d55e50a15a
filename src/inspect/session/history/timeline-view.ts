import type { AscState } from '../../../asc/state/asc-state.js';
import { toMillis } from '../../../kernel/timer.js';
import { isStopped } from '../../../machines/xstate/internals.js';
import type { Lane, TimelineItem, TimelineQuery, TimelineView, Topic } from '../../protocol/history.js';
import type { Entry, EntryKind } from './history.js';
import { childName, type Probe } from './probe.js';
import type { Span, Spans } from './spans.js';
import { nameOf, outcomeOf, toneOf, topicOf, whyOf } from './wording.js';

/** For one lane, not counting what is still running. */
const MAX_ITEMS = 300;
/** Up to this many ASCs, every lane is drawn in full. */
const FEW = 4;
/** Like marks that follow one another within this share of the window are drawn as one. */
const CROWDED = 1 / 50;

const marks = new Set<EntryKind>(['cue', 'prediction', 'effectRefused', 'destroyed']);
const isMark = (entry: Entry): boolean =>
  marks.has(entry.kind) || (entry.kind === 'effectApplied' && entry.key === 0) || toneOf(entry) === 'bad';

type Item = { -readonly [Key in keyof TimelineItem]: TimelineItem[Key] };

/** Reads one ASC's history backwards. The entry of an end knows its start, so what ended before the window is not needed. */
class LaneBuilder {
  private readonly running: Item[] = [];
  private readonly items: Item[] = [];
  private readonly latestMarks = new Map<string, Item>();
  private crowdedUntil: number | undefined;

  constructor(
    private readonly id: string,
    private readonly end: number,
    private readonly span: number,
  ) {}

  addRunning(asc: AscState, spans: Spans): void {
    const add = (key: number | object, topic: Topic, name: string): void => {
      const { id, at, earlier } = spans.open(key, true);
      const [from, to] = [toMillis(at), asc.world.api.now];
      if (from <= this.end)
        this.running.push({ id: `span${id}`, topic, name, from, to, earlier, tone: 'plain', outcome: 'running' });
    };
    for (const activation of asc.activations) {
      add(activation, 'ability', activation.rules.id);
      for (const child of activation.children) if (!isStopped(child)) add(child, 'task', childName(child));
    }
    for (const { handle, rules } of asc.effects.values()) add(handle, 'effect', rules.id);
    for (const cue of asc.cues ?? []) if (cue.started || cue.late) add(cue, 'cue', cue.tag.name);
  }

  read(entry: Entry): void {
    const { span } = entry;
    const at = toMillis(entry.at);
    if (this.crowdedUntil !== undefined || toMillis((span ?? entry).at) > this.end) return;
    if (span) this.addBar(entry, span, at);
    else if (isMark(entry)) this.addMark(entry, at);
    if (this.items.length <= MAX_ITEMS) return;
    this.items.pop();
    this.crowdedUntil = at;
  }

  finish(destroyed: boolean): Lane {
    const items = [...this.running, ...this.items].reverse().sort((a, b) => a.from - b.from);
    return { asc: this.id, items, destroyed, crowdedUntil: this.crowdedUntil };
  }

  private addBar(entry: Entry, { id, at: from, earlier }: Span, to: number): void {
    this.items.push({ ...wordsOf(entry), id: `span${id}`, from: toMillis(from), to, earlier });
  }

  /** A bot that is refused in every frame must not push everything else out of its lane. */
  private addMark(entry: Entry, at: number): void {
    // Amounts and times are left out, since they change from one frame to the next.
    const key = (entry.markKey ??= `${entry.name} ${outcomeOf(entry)} ${whyOf(entry)?.replace(/[\d.]+/g, '')}`);
    const later = this.latestMarks.get(key);
    if (later && later.from - at < this.span * CROWDED) return void (later.count = (later.count ?? 1) + 1);
    const mark = { ...wordsOf(entry), id: `mark${entry.serial}`, from: at };
    this.latestMarks.set(key, mark);
    this.items.push(mark);
  }
}

function wordsOf(entry: Entry): Pick<Item, 'topic' | 'name' | 'tone' | 'outcome' | 'why'> {
  return {
    topic: topicOf(entry),
    name: nameOf(entry),
    tone: toneOf(entry),
    outcome: outcomeOf(entry),
    why: whyOf(entry),
  };
}

/** `matches` is the search, which `ascs` have passed already. Destroyed ASCs come after them. */
export function timelineView(
  probe: Probe,
  query: TimelineQuery,
  ascs: readonly AscState[],
  selected: AscState | undefined,
  matches: (id: string) => boolean = () => true,
): TimelineView {
  const { world, history } = probe;
  const end = Math.min(query.end ?? Infinity, world.api.now);
  const start = Math.max(0, end - query.span);
  const given = ascs.map(({ id }) => id);
  const all = [...new Set([...given, ...probe.destroyedIds().filter(matches)])];
  const few = all.length <= FEW ? all : given.length <= FEW ? given : [];
  const keepsSelected = selected && (few.length === 0 ? all.length > 0 : selected.destroyed && matches(selected.id));
  const pinned = [...new Set(keepsSelected ? [...few, selected.id] : few)];
  const others = all.filter((id) => !pinned.includes(id));
  const shown = [...pinned, ...others.slice(query.from, query.from + query.count)];
  const builders = new Map(shown.map((id) => [id, new LaneBuilder(id, end, query.span)]));
  for (const [id, builder] of builders) {
    const asc = world.find(id);
    const spans = asc && probe.spansOf(asc);
    if (spans) builder.addRunning(asc, spans);
  }
  const redefines: TimelineItem[] = [];
  history.findLast((entry) => {
    const at = toMillis(entry.at);
    if (at < start) return true;
    if (entry.kind !== 'redefined') builders.get(entry.asc)?.read(entry);
    else if (at <= end && redefines.length < MAX_ITEMS)
      redefines.unshift({ ...wordsOf(entry), id: `mark${entry.serial}`, from: at });
    return false;
  });
  const lanes = Array.from(builders, ([id, builder]) => builder.finish(!world.find(id)));
  return {
    end,
    since: toMillis(history.since),
    redefines,
    pinned: lanes.splice(0, pinned.length),
    lanes,
    from: query.from,
    total: others.length,
  };
}
