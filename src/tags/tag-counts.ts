import { TagSet } from './tag-container.js';
import type { Tag, TagTable } from './tag-table.js';

export interface TagCount {
  readonly tag: Tag;
  readonly parent: TagCount | undefined;
  /** Grants of this tag and of all under it. */
  total: number;
  /** Grants of this very tag. */
  exact: number;
  /** The total that listeners last heard. */
  announced: number;
  /** Whether this very tag has come or gone since then, which the total need not show. */
  flipped: boolean;
}

/** Sorts in place. Every cast does this for a few tags, and for so few the built-in sort is several times slower. */
function sortByName(tags: Tag[]): Tag[] {
  if (tags.length > 16) return tags.sort((a, b) => (a.name < b.name ? -1 : 1));
  for (let next = 1; next < tags.length; next++) {
    const tag = tags[next]!;
    let at = next;
    for (; at > 0 && tags[at - 1]!.name > tag.name; at--) tags[at] = tags[at - 1]!;
    tags[at] = tag;
  }
  return tags;
}

/** Counts grants. Each one counts for every ancestor too. */
export class TagCounts {
  private readonly entries = new Map<Tag, TagCount>();
  private cached: TagSet | undefined;
  private sweepAt = 64;

  constructor(private readonly table: TagTable) {}

  /** Returns the tag's entry, from which its ancestors' are reached. The caller keeps counts from going below 0. */
  add(tag: Tag, delta: number): TagCount {
    if (this.entries.size > this.sweepAt) this.sweep();
    const entry = this.entry(tag);
    if (entry.exact === 0 || entry.exact + delta === 0) {
      this.cached = undefined;
      entry.flipped = true;
    }
    entry.exact += delta;
    for (let at: TagCount | undefined = entry; at; at = at.parent) at.total += delta;
    return entry;
  }

  count(tag: Tag, exact?: boolean): number {
    const entry = this.entries.get(tag);
    return entry ? (exact ? entry.exact : entry.total) : 0;
  }

  has(name: string, exact?: boolean): boolean {
    return this.count(this.table.peek(name), exact) > 0;
  }

  hasAny(tags: readonly Tag[]): boolean {
    for (let i = 0; i < tags.length; i++) if (this.count(tags[i]!) > 0) return true;
    return false;
  }

  /** The tags held now, by name, so that their order does not depend on what was held before. */
  snapshot(): TagSet {
    if (this.cached) return this.cached;
    const held: Tag[] = [];
    for (const entry of this.entries.values()) if (entry.exact !== 0) held.push(entry.tag);
    // Casts and effects keep the set, and the copy drops the room that `push` has reserved.
    return (this.cached = new TagSet(this.table, sortByName(held).slice()));
  }

  /** Drops the entries of tags that have gone. A few are worth keeping, since most tags come back. */
  private sweep(): void {
    const needed = new Set<TagCount>();
    for (const entry of this.entries.values())
      if (entry.total > 0 || entry.announced > 0 || entry.flipped)
        for (let at: TagCount | undefined = entry; at; at = at.parent) needed.add(at);
    for (const entry of this.entries.values()) if (!needed.has(entry)) this.entries.delete(entry.tag);
    this.sweepAt = 2 * this.entries.size + 64;
  }

  private entry(tag: Tag): TagCount {
    let entry = this.entries.get(tag);
    if (!entry) {
      entry = { tag, parent: tag.parent && this.entry(tag.parent), total: 0, exact: 0, announced: 0, flipped: false };
      this.entries.set(tag, entry);
    }
    return entry;
  }
}
