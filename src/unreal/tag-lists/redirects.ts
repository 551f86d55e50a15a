import { tagKey } from '../../tags/tag-name.js';
import type { Redirect, TagEntry } from './tag-entries.js';
import { quote } from '../unreal-file-error.js';

/** Each circle of redirects, in the order in which they are followed. */
function* circlesIn<R extends Redirect>(byOldName: ReadonlyMap<string, R>): Generator<R[]> {
  const visited = new Set<R>();
  for (const start of byOldName.values()) {
    const path: R[] = [];
    let step: R | undefined = start;
    for (; step && !visited.has(step); step = byOldName.get(tagKey(step.to))) {
      visited.add(step);
      path.push(step);
    }
    if (step && path.includes(step)) yield path.slice(path.indexOf(step));
  }
}

/**
 * Renaming a tag twice in the editor can leave redirects that contradict each other. Where the listed tags show which
 * is out of date, this leaves it out and calls `report`. Any other contradiction stays, for `mergeRedirects` to refuse.
 */
export function withoutStaleRedirects<R extends Redirect>(
  all: readonly R[],
  tags: readonly TagEntry[],
  report: (redirect: R, cause: string) => void,
): R[] {
  const listed = new Set(tags.map(({ tag }) => tagKey(tag)));
  const isListed = (name: string): boolean => listed.has(tagKey(name));
  const redirects = all.filter(({ from, to }) => tagKey(from) !== tagKey(to));
  const byOldName = (some: readonly R[]): Map<string, R> => new Map(some.map((each) => [tagKey(each.from), each]));
  const stale = new Map<R, string>();

  const redirected = byOldName(redirects);
  const toListed = byOldName(redirects.filter(({ to }) => isListed(to)));
  for (const redirect of redirects) {
    const rival = toListed.get(tagKey(redirect.from));
    const leadsNowhere = !isListed(redirect.to) && !redirected.has(tagKey(redirect.to));
    if (rival && leadsNowhere) stale.set(redirect, `another leads to the listed tag ${quote(rival.to)}`);
  }
  for (const circle of circlesIn(byOldName(redirects.filter((redirect) => !stale.has(redirect))))) {
    const [fromListed, second] = circle.filter(({ from }) => isListed(from));
    if (fromListed && !second) stale.set(fromListed, 'that tag has its old name again');
  }

  // The same redirect may be written twice.
  const identity = ({ from, to }: R): string => tagKey(`${from},${to}`);
  const dropped = new Set(Array.from(stale.keys(), identity));
  for (const [redirect, reason] of stale) {
    report(
      redirect,
      `The redirect from ${quote(redirect.from)} to ${quote(redirect.to)} is left out: ${reason}. Remove it.`,
    );
  }
  return redirects.filter((redirect) => !dropped.has(identity(redirect)));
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
  const [circle] = circlesIn(byOldName);
  const closing = circle?.at(-1);
  if (closing) {
    throw fault(
      closing,
      `The redirect from ${quote(closing.from)} to ${quote(closing.to)} closes a circle. Remove it.`,
    );
  }
  return Array.from(byOldName.values(), ({ from, to }) => ({ from, to }));
}
