import type { Entry, History } from '../history/history.js';
import { toneOf } from '../history/wording.js';

/** What went wrong in a whole recording. A seek plays only a few seconds, so the shown world's own history has little of it. */
export class Problems implements Pick<History, 'findLast' | 'since'> {
  private entries: Entry[] = [];
  private copied = -1;

  /** `since` is the recording's start, in microseconds. It moves on when there are more than `limit`. */
  constructor(
    private readonly limit: number,
    public since: number,
  ) {}

  /** Takes the problems among the entries that are new since the last time. */
  collect(history: History): void {
    const found: Entry[] = [];
    history.findLast((entry) => {
      if (entry.serial <= this.copied) return true;
      // The history writes over its entries.
      if (toneOf(entry) === 'bad') found.push({ ...entry });
      return false;
    });
    this.copied = history.latest?.serial ?? -1;
    for (const entry of found.reverse()) this.entries.push(entry);
    if (this.entries.length <= 2 * this.limit) return;
    this.entries = this.entries.slice(-this.limit);
    this.since = this.entries[0]!.at;
  }

  findLast(isLast: (entry: Entry) => boolean): Entry | undefined {
    for (let at = this.entries.length - 1; at >= 0; at--) if (isLast(this.entries[at]!)) return this.entries[at];
    return undefined;
  }
}
