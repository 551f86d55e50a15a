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
  | 'prediction';

/** One thing that happened. It refers to nothing that the game would otherwise let go of. */
export class Entry {
  serial = 0;
  /** In microseconds. */
  at = 0;
  asc = '';
  kind: EntryKind = 'input';
  name = '';
  /** Pairs a start with its end. */
  key: number | string = 0;
  /** What these hold depends on the kind: see `probe.ts`. */
  detail: unknown = undefined;
  extra: unknown = undefined;
  /** What a filter of the log searches, once one has. */
  text: string | undefined = undefined;
}

/** The latest entries. The oldest is overwritten in place, so that recording leaves no garbage. */
export class History {
  private readonly entries: Entry[] = [];
  private count = 0;

  constructor(
    private readonly limit: number,
    private readonly clock: { readonly now: number },
  ) {}

  add(asc: string, kind: EntryKind, name: string, key: number | string, detail?: unknown, extra?: unknown): void {
    const entry = (this.entries[this.count % this.limit] ??= new Entry());
    entry.serial = this.count++;
    entry.at = this.clock.now;
    entry.asc = asc;
    entry.kind = kind;
    entry.name = name;
    entry.key = key;
    entry.detail = detail;
    entry.extra = extra;
    entry.text = undefined;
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
