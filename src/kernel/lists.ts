/** One empty list for every record that has none of something, so that idle records stay small. */
export const nothing: readonly never[] = Object.freeze([]);

/** Takes an item out of a list in place. It searches from the end, since the newest item usually goes first. */
export function remove<T>(list: T[], item: T): void {
  const at = list.lastIndexOf(item);
  if (at === list.length - 1) list.pop();
  else if (at >= 0) list.splice(at, 1);
}

/**
 * Adds to a list in place, or gives a new one for an empty list, which may be `nothing`. A first `push` would reserve room
 * for 17 items, and most lists stay at one.
 */
export function appended<T>(list: readonly T[], item: T): T[] {
  if (list.length === 0) return [item];
  (list as T[]).push(item);
  return list as T[];
}

/** Takes an item out of a list that is `nothing` while it is empty. It searches from the start, since the oldest item usually goes first. */
export function without<T>(list: readonly T[], item: T): readonly T[] {
  const at = list.indexOf(item);
  if (at >= 0 && list.length === 1) return nothing;
  if (at === 0) (list as T[]).shift();
  else if (at > 0) (list as T[]).splice(at, 1);
  return list;
}

/** Takes the first item that matches out of a list in place. */
export function takeFirst<T>(list: T[], matches: (item: T) => boolean): T | undefined {
  const at = list.findIndex(matches);
  return at < 0 ? undefined : list.splice(at, 1)[0];
}

/** Like `map`, without the results that are undefined. It is many times quicker than `flatMap`. */
export function filterMap<T, Result>(
  list: readonly T[],
  make: (item: T, index: number) => Result | undefined,
): Result[] {
  const results: Result[] = [];
  for (let i = 0; i < list.length; i++) {
    const result = make(list[i]!, i);
    if (result !== undefined) results.push(result);
  }
  return results;
}

/** Notes the time of a key in a map that is kept oldest first, and forgets the keys from more than `span` ago. */
export function noteRecent<Key>(times: Map<Key, number>, key: Key, now: number, span: number): void {
  times.delete(key);
  for (const [old, at] of times) {
    if (at >= now - span) break;
    times.delete(old);
  }
  times.set(key, now);
}
