const MAX_DEPTH = 6;
const MAX_ITEMS = 50;
const MAX_VALUES = 1000;
const MAX_TEXT = 500;

/** A bounded JSON copy of any value of the game's: one with cycles, Maps, functions or a whole scene behind it. */
export function plain(given: unknown): unknown {
  let budget = MAX_VALUES;
  function copy(value: unknown, ancestors: readonly unknown[]): unknown {
    budget--;
    if (typeof value === 'string') return value.length > MAX_TEXT ? `${value.slice(0, MAX_TEXT)}…` : value;
    if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
    if (typeof value === 'function') return '(function)';
    if (typeof value === 'bigint' || typeof value === 'symbol') return value.toString();
    if (typeof value !== 'object' || value === null) return value;
    if (ancestors.includes(value)) return '(cycle)';
    if (ancestors.length >= MAX_DEPTH || budget < 0) return '…';
    const inner = (each: unknown): unknown => copy(each, [...ancestors, value]);
    try {
      if ('toJSON' in value && typeof value.toJSON === 'function') return inner(value.toJSON());
      if (Symbol.iterator in value) {
        const items: unknown[] = [];
        for (const item of value as Iterable<unknown>) {
          if (items.length === MAX_ITEMS) return [...items, '…'];
          items.push(inner(item));
        }
        return items;
      }
      const entries = Object.entries(value).slice(0, MAX_ITEMS);
      return Object.fromEntries(entries.map(([key, each]) => [key, inner(each)]));
    } catch {
      return '(unreadable)';
    }
  }
  return copy(given, []);
}
