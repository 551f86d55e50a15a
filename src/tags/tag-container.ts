import type { TagName } from '../validation/register.js';
import { matchesQuery, tagQuery, type TagQuery } from './tag-query.js';
import { isUnder, tagNames, TagTable, type Tag } from './tag-table.js';

/** A fixed set of tags. `A.B` counts as `A` too, unless a test is `exact`. */
export interface TagContainer {
  /** The tags as they are held, without their ancestors. */
  readonly names: readonly TagName[];
  /** Whether it holds the tag. */
  has(tag: TagName, options?: { readonly exact?: boolean }): boolean;
  /** False for an empty list. */
  hasAny(tags: readonly TagName[], options?: { readonly exact?: boolean }): boolean;
  /** True for an empty list. */
  hasAll(tags: readonly TagName[], options?: { readonly exact?: boolean }): boolean;
  /** Whether the query passes. */
  matches(query: TagQuery): boolean;
}

type Exactness = boolean | { readonly exact?: boolean };

export class TagSet implements TagContainer {
  readonly #table: TagTable;

  constructor(
    table: TagTable,
    readonly tags: readonly Tag[],
  ) {
    this.#table = table;
  }

  get names(): TagName[] {
    return this.tags.map((tag) => tag.name as TagName);
  }

  /** Queries pass a bare flag, as they do to an ASC's counts. */
  has(name: string, options?: Exactness): boolean {
    const exact = typeof options === 'object' ? options.exact : options;
    const wanted = this.#table.peek(name);
    return exact ? this.tags.includes(wanted) : this.tags.some((tag) => isUnder(tag, wanted));
  }

  hasAny(names: readonly string[], options?: Exactness): boolean {
    return names.some((name) => this.has(name, options));
  }

  hasAll(names: readonly string[], options?: Exactness): boolean {
    return names.every((name) => this.has(name, options));
  }

  matches(query: TagQuery): boolean {
    return matchesQuery(this, tagQuery(query, 'matches', 'query'));
  }
}

export function tagSetOf(table: TagTable, names: readonly string[]): TagSet {
  return new TagSet(table, [...new Set(table.all(names))]);
}

/** The tags that something once had, less those that have left the world's list since. */
export function formerTags(table: TagTable, names: readonly string[]): TagSet {
  return tagSetOf(
    table,
    names.filter((name) => table.allows(name)),
  );
}

/**
 * Makes a container, to test tags that no ASC holds: an item's, or those in an event's payload.
 *
 * @example
 * const tags = createTagContainer(['Item.Weapon.Sword']);
 * tags.has('Item.Weapon'); // true
 * tags.has('Item.Weapon', { exact: true }); // false
 */
export function createTagContainer(tags: readonly TagName[]): TagContainer {
  return tagSetOf(new TagTable(undefined, Infinity), tagNames(tags, 'createTagContainer', 'tags'));
}
