// Tag tables that start from another: a patch's, and a fork's.
import { fail } from '../validation/checks.js';
import { nameMatches } from './tag-name.js';
import { TagTable, type TagList } from './tag-table.js';

/** Switches a table to its revision, and back. */
export interface TagRevision {
  apply(): void;
  undo(): void;
}

/** Unlike a redirect, a rename takes the tags under it along. */
function renamer(pairs: readonly (readonly [from: string, to: string])[]): (name: string) => string {
  return (name) => {
    const [from, to] = pairs.find(([each]) => nameMatches(name, each)) ?? [];
    // When `A` becomes `A.B`, that name must not be renamed again.
    if (from === undefined || (nameMatches(to!, from) && nameMatches(name, to!))) return name;
    return [to, ...name.split('.').slice(from.split('.').length)].join('.');
  };
}

/** The table with another list, with renames, or both. A tag that stays is the same object in both. */
export function reviseTags(
  table: TagTable,
  list: TagList | readonly string[] | undefined,
  renames: Readonly<Record<string, string>> = {},
): TagRevision {
  // The longest first, so that a rename of `A.B` comes before one of `A`.
  const pairs = Object.entries(renames).sort(([a], [b]) => b.length - a.length);
  const clash = pairs.find(([own, to]) => pairs.some(([from]) => from !== own && nameMatches(to, from)));
  if (clash) fail('Tags', `"${clash[0]}" cannot become "${clash[1]}", which is itself being renamed.`);
  const rename = renamer(pairs);
  const next = Object.assign(new TagTable(), table, {
    bySpelling: new Map(),
    byKey: new Map(list ? [] : table.byKey),
    renames: [...table.renames, rename],
  });
  if (list) next.load(list, table.byKey);
  else for (const { name } of table.byKey.values()) next.declare(rename(name));
  const before = { ...table };
  return { apply: () => void Object.assign(table, next), undo: () => void Object.assign(table, before) };
}

/** A table with the same tags, as the same objects, that grows apart from this one. */
export function forkTags(table: TagTable): TagTable {
  table.shared = true;
  return Object.assign(new TagTable(), table);
}
