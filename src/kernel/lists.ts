/** One empty list for every record that has none of something, so that idle records stay small. */
export const nothing: readonly never[] = Object.freeze([]);

/** Takes an item out of a list in place. It searches from the end, since the newest item usually goes first. */
export function remove<T>(list: T[], item: T): void {
  const at = list.lastIndexOf(item);
  if (at === list.length - 1) list.pop();
  else if (at >= 0) list.splice(at, 1);
}
