import { tagKey, tagNameFault } from '../../tags/tag-name.js';
import { quote, UnrealFileError, type Position } from '../unreal-file-error.js';

/** The tags that a project declares, as `createWorld({ tags })` takes them. */
export interface ParsedTagList {
  /** In the order of the file, each once. Ancestors are there only if the file lists them. No comment is ''. */
  readonly tags: readonly { readonly tag: string; readonly comment: string }[];
  /** Old names and what replaced them. They may form chains, but no circle. */
  readonly redirects: readonly { readonly from: string; readonly to: string }[];
}

/** One declared tag. */
export type TagEntry = ParsedTagList['tags'][number];

/** One renamed tag. */
export type Redirect = ParsedTagList['redirects'][number];

/** Returns a tag name from a file, or throws if it is not a good one. */
export function checkedTag(name: string, position: Position): string {
  const fault = tagNameFault(name);
  if (fault !== undefined) throw new UnrealFileError(position, `The tag ${quote(name)} ${fault}.`);
  return name;
}

/** Lists each tag once, with its first spelling and its first comment. */
export function mergeTags(entries: Iterable<TagEntry>): TagEntry[] {
  const merged = new Map<string, TagEntry>();
  for (const { tag, comment } of entries) {
    const key = tagKey(tag);
    const earlier = merged.get(key);
    merged.set(key, { tag: earlier?.tag ?? tag, comment: earlier?.comment || comment });
  }
  return [...merged.values()];
}
