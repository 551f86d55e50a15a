import { tagKey, tagNameFault } from '../tags/tag-name.js';
import { quote, UnrealFileError, type Position } from './unreal-file-error.js';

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

/** A redirect that lies on a circle, if any does. */
function findCircle<R extends Redirect>(byOldName: ReadonlyMap<string, R>): R | undefined {
  const reachedFrom = new Map<R, R>();
  for (const start of byOldName.values()) {
    let step: R | undefined = start;
    for (; step && !reachedFrom.has(step); step = byOldName.get(tagKey(step.to))) {
      reachedFrom.set(step, start);
      const next = byOldName.get(tagKey(step.to));
      if (next && reachedFrom.get(next) === start) return step;
    }
  }
  return undefined;
}

/** Lists each redirect once. Throws what `fault` makes if a name has two new names, or redirects form a circle. */
export function mergeRedirects<R extends Redirect>(
  redirects: Iterable<R>,
  fault: (redirect: R, cause: string) => Error,
): Redirect[] {
  const byOldName = new Map<string, R>();
  for (const redirect of redirects) {
    const { from, to } = redirect;
    // Names ignore letter case, so a change of case alone needs no redirect.
    if (tagKey(from) === tagKey(to)) continue;
    const earlier = byOldName.get(tagKey(from));
    if (!earlier) byOldName.set(tagKey(from), redirect);
    else if (tagKey(earlier.to) !== tagKey(to)) {
      throw fault(redirect, `${quote(from)} is redirected to both ${quote(earlier.to)} and ${quote(to)}. Remove one.`);
    }
  }
  const closing = findCircle(byOldName);
  if (closing) {
    throw fault(
      closing,
      `The redirect from ${quote(closing.from)} to ${quote(closing.to)} closes a circle. Remove it.`,
    );
  }
  return Array.from(byOldName.values(), ({ from, to }) => ({ from, to }));
}
