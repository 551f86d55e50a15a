import type { AscContext } from '../api/asc-snapshot.js';
import type { AscState } from './state/asc-state.js';

type Parts = Record<string, unknown>;

/** Freezes `next`, with each part that equals its counterpart in `last` replaced by that one. All equal, it returns `last`. */
function shareWith<T>(last: unknown, next: T): T {
  if (typeof next !== 'object' || next === null) return next;
  if (typeof last !== 'object' || last === null) last = undefined;
  const [before, now] = [last as Parts | undefined, next as Parts];
  // Specs and effects move up when an older one goes, so they are matched by handle.
  const byHandle = Array.isArray(last) ? new Map(last.map((item: Parts) => [item['handle'], item])) : undefined;
  const keys = Object.keys(now);
  let same = before !== undefined && keys.length === Object.keys(before).length;
  for (const key of keys) {
    now[key] = shareWith(byHandle ? byHandle.get((now[key] as Parts)['handle']) : before?.[key], now[key]);
    same &&= now[key] === before![key];
  }
  return same ? (last as T) : Object.freeze(next);
}

/** The context of an ASC's snapshot. It shares what has not changed with the last one, so that a selector can compare by identity. */
export function contextOf(asc: AscState, last: AscContext | undefined): AscContext {
  return shareWith<AscContext>(last, {
    ...(asc.team !== undefined && { team: asc.team }),
    attributes: currentValues(asc),
    tags: Object.fromEntries(asc.tags.snapshot().tags.map((tag) => [tag.name, asc.tags.count(tag, true)])),
    abilities: asc.specs.map((spec) => {
      const { ability, sourceObject: _sourceObject, inputPressed: _inputPressed, ...info } = spec.info();
      return Object.assign(info, { ability: ability.id });
    }),
    effects: Array.from(asc.effects.values(), (effect) => {
      const { effect: definition, source: _source, remaining: _remaining, ...info } = effect.info();
      return Object.assign(info, { effect: definition.id, source: effect.application.sourceId });
    }),
  });
}

export function currentValues({ attributes }: AscState): Record<string, number> {
  return Object.fromEntries(Array.from(attributes, ([name, { current }]) => [name, current]));
}
