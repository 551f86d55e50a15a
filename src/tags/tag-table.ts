import { fail, listOf, show, type Check } from '../validation/checks.js';
import { didYouMean } from '../validation/suggest.js';
import { tagKey, tagNameFault } from './tag-name.js';

/** One tag of one table. Two spellings of a name give the same object. */
export interface Tag {
  /** The listed spelling, or else the first that was seen. */
  readonly name: string;
  readonly parent: Tag | undefined;
}

/** A project's tags, as `parseTagList` returns them. */
export interface TagList {
  readonly tags: readonly (string | { readonly tag: string; readonly comment?: string })[];
  /** Old names and their new ones. Chains are followed. */
  readonly redirects?: readonly { readonly from: string; readonly to: string }[];
}

export const tagName: Check<string> = (value, owner, path) => {
  if (typeof value !== 'string') fail(owner, `${path} must be a tag name, not ${show(value)}.`);
  const fault = tagNameFault(value);
  return fault ? fail(owner, `${path} ${show(value)} ${fault}.`) : value;
};
export const tagNames: Check<string[]> = listOf(tagName);

/** Whether `tag` is `ancestor` or lies under it. */
export function isUnder(tag: Tag | undefined, ancestor: Tag): boolean {
  while (tag && tag !== ancestor) tag = tag.parent;
  return tag !== undefined;
}

const DEFAULT_TAG_LIMIT = 32_768;
/** Below this many names, one that is only asked about is kept too, so that asking again is quick. */
const ROOMY = 4096;

/** Turns names into tags, through redirects. With a list, it refuses names that are not on it. */
export class TagTable {
  bySpelling = new Map<string, Tag>();
  byKey = new Map<string, Tag>();
  private redirects = new Map<string, string>();
  /** What each patch has made of a name, oldest first. */
  renames: readonly ((name: string) => string)[] = [];
  /** The library's own tags, which need no listing. */
  private supplied = new Set<string>();
  private closed = false;
  private limit = Infinity;
  /** Whether a fork's table may hold the same collections, which must then be copied before a change. */
  shared = false;

  /** A list is taken whole, however long it is. `room` is for the names that come on top of it. */
  constructor(
    list?: TagList | readonly string[],
    private readonly room: number = DEFAULT_TAG_LIMIT,
  ) {
    this.load(list, new Map());
  }

  /** Adds a tag of the library's own. */
  supply(name: string): void {
    this.declare(name);
    this.unshare();
    this.supplied.add(name);
  }

  /** The tag of this name. Throws for a malformed or unlisted one, in the name of `owner`. */
  get(name: string, owner = 'Tags'): Tag {
    const seen = this.bySpelling.get(name);
    if (seen) return seen;
    const current = this.redirected(tagName(name, owner, 'the tag'));
    if (this.closed && !this.byKey.has(tagKey(current))) {
      const known = Array.from(this.byKey.values(), (tag) => tag.name);
      fail(owner, `the tag "${current}" is not in the world's tag list.${didYouMean(current, known)}`);
    }
    const tag = this.declare(current);
    this.unshare();
    if (this.bySpelling.size < this.limit) this.bySpelling.set(name, tag);
    return tag;
  }

  /** Whether `get` would take this name. */
  allows(name: string): boolean {
    return !this.closed || this.find(name) !== undefined;
  }

  /** Like `get`, for a question. A large table does not grow by it: a name that it has not met gives a tag that nothing holds. */
  peek(name: string, owner = 'Tags'): Tag {
    if (this.closed || this.byKey.size < ROOMY) return this.get(name, owner);
    return this.bySpelling.get(name) ?? this.find(tagName(name, owner, 'the tag')) ?? { name, parent: undefined };
  }

  all(names: readonly string[], owner?: string): Tag[] {
    return names.map((name) => this.get(name, owner));
  }

  /** The tag of this name if the table has met it. Unlike `get` it never grows the table, so it suits a peer's text. */
  find(name: string): Tag | undefined {
    return this.bySpelling.get(name) ?? this.byKey.get(tagKey(this.redirected(name)));
  }

  /** Adds a tag and its ancestors, listed or not. */
  declare(name: string): Tag {
    const key = tagKey(name);
    let tag = this.byKey.get(key);
    if (!tag) {
      const dot = name.lastIndexOf('.');
      tag = { name, parent: dot < 0 ? undefined : this.declare(name.slice(0, dot)) };
      if (this.byKey.size >= this.limit)
        fail(
          'Tags',
          `"${name}" is one more than the ${this.limit} names that this world can keep. Names are never freed, so do not build them from ids. To allow more, raise the world's "tagLimit".`,
        );
      this.unshare();
      this.byKey.set(key, tag);
    }
    return tag;
  }

  private unshare(): void {
    if (!this.shared) return;
    this.shared = false;
    this.bySpelling = new Map(this.bySpelling);
    this.byKey = new Map(this.byKey);
    this.supplied = new Set(this.supplied);
  }

  /** Takes a list. Tags that `earlier` has are taken over from there. */
  load(given: TagList | readonly string[] | undefined, earlier: ReadonlyMap<string, Tag>): void {
    const { tags = [], redirects = [] } = (Array.isArray(given) ? { tags: given } : (given ?? {})) as Partial<TagList>;
    const names = [...tags.map((entry) => (typeof entry === 'string' ? entry : entry.tag)), ...this.supplied];
    this.closed = given !== undefined;
    this.limit = Infinity;
    for (const name of names)
      for (const end of name.matchAll(/\.|$/g)) {
        const key = tagKey(name.slice(0, end.index));
        if (earlier.has(key)) this.byKey.set(key, earlier.get(key)!);
      }
    for (const name of names) this.declare(name);
    this.redirects = new Map(redirects.map(({ from, to }) => [tagKey(from), to]));
    for (const { from } of redirects) this.redirected(from);
    this.limit = this.byKey.size + this.room;
  }

  private redirected(given: string): string {
    let name = this.renames.reduce((old, rename) => rename(old), given);
    const chain = [name];
    for (let next; (next = this.redirects.get(tagKey(name))) && tagKey(next) !== tagKey(name); name = next) {
      if (chain.includes(next)) fail('Tags', `the redirects form a loop: ${[...chain, next].join(' → ')}.`);
      chain.push(next);
    }
    return name;
  }
}
