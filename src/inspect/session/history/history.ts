import type { Span } from './spans.js';

export type EntryKind =
  | 'activated'
  | 'committed'
  | 'refused'
  | 'ended'
  | 'transition'
  | 'taskStarted'
  | 'taskEnded'
  | 'effectApplied'
  | 'effectRemoved'
  | 'effectStacked'
  | 'effectBlocked'
  | 'attribute'
  | 'tag'
  | 'cue'
  | 'input'
  | 'gameplayEvent'
  | 'projectile'
  | 'commitRefused'
  | 'cancelRefused'
  | 'noTarget'
  | 'effectRefused'
  | 'absorbed'
  | 'inputIgnored'
  | 'targetRefused'
  | 'error'
  | 'created'
  | 'destroyed'
  | 'redefined'
  | 'prediction';

/** One thing that happened. It refers to nothing that the game would otherwise let go of. */
export class Entry {
  serial = 0;
  /** In microseconds. */
  at = 0;
  asc = '';
  kind: EntryKind = 'input';
  name = '';
  /** Which activation, actor, effect or projectile it is about. */
  key: number | string = 0;
  /** What these hold depends on the kind: see `probe.ts`. */
  detail: unknown = undefined;
  extra: unknown = undefined;
  /** For the end of something that lasted, its start. */
  span: Span | undefined = undefined;
  /** What a filter of the log searches, once one has. */
  text: string | undefined = undefined;
  /** What close marks on the timeline must share to be drawn as one, once that has been worked out. */
  markKey: string | undefined = undefined;
}

/** The latest entries. The oldest is overwritten in place, so that recording leaves no garbage. */
export class History {
  private readonly entries: Entry[] = [];
  private count = 0;
  /** In microseconds. Nothing that has happened after this is missing. */
  since: number;

  constructor(
    private readonly limit: number,
    private readonly clock: { readonly now: number },
  ) {
    this.since = clock.now;
  }

  get latest(): Entry | undefined {
    return this.entries[(this.count - 1) % this.limit];
  }

  has(serial: number): boolean {
    return serial >= this.count - this.limit;
  }

  add(asc: string, kind: EntryKind, name: string, key: number | string, detail?: unknown, extra?: unknown): Entry {
    const entry = (this.entries[this.count % this.limit] ??= new Entry());
    if (this.count >= this.limit) this.since = entry.at;
    entry.serial = this.count++;
    entry.at = this.clock.now;
    entry.asc = asc;
    entry.kind = kind;
    entry.name = name;
    entry.key = key;
    entry.detail = detail;
    entry.extra = extra;
    entry.span = entry.text = entry.markKey = undefined;
    return entry;
  }

  /** Visits entries from the newest back, and returns the first that `isLast` accepts. */
  findLast(isLast: (entry: Entry) => boolean): Entry | undefined {
    const { entries, count, limit } = this;
    for (let serial = count - 1; serial >= count - entries.length; serial--) {
      const entry = entries[serial % limit]!;
      if (isLast(entry)) return entry;
    }
    return undefined;
  }
}
