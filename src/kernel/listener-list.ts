/** Listeners in the order in which they were added. Adding and removing cost the same however many there are. */
export class ListenerList<T> {
  private readonly members = new Set<T>();
  private listed: readonly T[] | undefined = undefined;

  /** The present members, as a list that later changes leave alone. */
  get all(): readonly T[] {
    return (this.listed ??= [...this.members]);
  }

  /** Adds to the list under a key, which is made if need be. */
  static add<Key, T>(lists: Map<Key, ListenerList<T>>, key: Key, member: T): void {
    const list = lists.get(key) ?? lists.set(key, new ListenerList()).get(key)!;
    list.members.add(member);
    list.listed = undefined;
  }

  /** Takes from the list under a key, and drops that list when it is empty. Returns whether the member was there. */
  static remove<Key, T>(lists: Map<Key, ListenerList<T>>, key: Key, member: T): boolean {
    const list = lists.get(key);
    if (!list?.members.delete(member)) return false;
    list.listed = undefined;
    if (list.members.size === 0) lists.delete(key);
    return true;
  }
}
