import type { Attribute } from './attribute.js';

/** The base that an attribute's `onMaxChange` gives it, before clamps, when its maximum moves. */
export function baseAfterMaxChange({ rules }: Attribute, base: number, from: number, to: number): number {
  if (!rules.onMaxChange || from === to) return base;
  const keepsRatio = rules.onMaxChange === 'keepRatio';
  // A pool with no room has no ratio to keep.
  if (keepsRatio && from <= 0) return base;
  // A full pool stays exactly full, whatever the rounding.
  const moved = base === from ? to : keepsRatio ? (base * to) / from : base + (to - from);
  return to < from ? Math.max(moved, Math.min(base, 1)) : moved;
}

/** Warns if a clamp has stopped the base at `base`, though the current value had room for a base of `wanted`. */
export function warnIfSwallowed(attribute: Attribute, wanted: number, base: number): void {
  const current = attribute.clamp(attribute.valueAt(base));
  if (attribute.clamp(attribute.valueAt(wanted)) === current) return;
  attribute.host.world.warn(
    `${attribute.culprit(undefined)}: a change was lost, because the base stops at ${base} while a lasting effect holds the value at ${current}. ` +
      'To grow a pool for a while, modify its maximum and give the pool "onMaxChange". For a shield, give the effect "absorb".',
    attribute.rules,
  );
}
