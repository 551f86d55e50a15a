import type { Curve, CurveData, CurveInterpolation } from '../../api/curve-types.js';
import { didYouMean } from '../../validation/suggest.js';

type Keys = CurveData['keys'];

const interpolations = ['constant', 'linear', 'cubic'];

function sortedKeys(keys: Keys): Keys {
  if (!Array.isArray(keys) || keys.length === 0) throw new Error('A curve needs at least one [level, value] key.');
  const sorted = Array.from(keys as Keys, (key, index) => {
    if (!Array.isArray(key) || key.length !== 2 || !Number.isFinite(key[0]) || !Number.isFinite(key[1])) {
      throw new Error(`Curve keys[${index}] must be [level, value], two finite numbers.`);
    }
    // JSON has no -0, and a curve must equal its saved copy.
    return Object.freeze([key[0] + 0, key[1] + 0] as const);
  }).sort((a, b) => a[0] - b[0]);
  const repeated = sorted.find(([level], index) => level === sorted[index + 1]?.[0]);
  if (repeated) throw new Error(`A curve has two keys at level ${repeated[0]}. Remove one.`);
  return Object.freeze(sorted);
}

/** The index of the last key at or below `level`, or 0 when there is none. */
function keyBefore(keys: Keys, level: number): number {
  let low = 0;
  for (let high = keys.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (keys[middle]![0] <= level) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The spline's slope at a key: that of the line through its neighbours, and 0 at either end. */
function slope(keys: Keys, index: number): number {
  const before = keys[index - 1];
  const after = keys[index + 1];
  return before && after ? (after[1] - before[1]) / (after[0] - before[0]) : 0;
}

function evaluate(keys: Keys, interpolation: CurveInterpolation, level: number): number {
  if (typeof level !== 'number' || Number.isNaN(level)) throw new Error(`A curve has no value at level ${level}.`);
  const index = keyBefore(keys, level);
  const [start, from] = keys[index]!;
  const next = keys[index + 1];
  if (!next || level <= start || interpolation === 'constant') return from;
  const width = next[0] - start;
  const rise = next[1] - from;
  // The division comes last, so that a result that is a whole number on paper has no rounding error.
  if (interpolation === 'linear') return from + (rise * (level - start)) / width;
  const t = (level - start) / width;
  const bend = (1 - t) * slope(keys, index) - t * slope(keys, index + 1);
  return from + rise * t * t * (3 - 2 * t) + width * t * (1 - t) * bend;
}

/**
 * Makes a curve from `[level, value]` keys, which it copies and sorts. Throws if there is no key, a number is not
 * finite or a level comes twice.
 */
export function createCurve(keys: CurveData['keys'], interpolation: CurveInterpolation = 'linear'): Curve {
  if (!interpolations.includes(interpolation)) {
    const hint = didYouMean(String(interpolation), interpolations) || ' Use "constant", "linear" or "cubic".';
    throw new Error(`Unknown curve interpolation "${String(interpolation)}".${hint}`);
  }
  const sorted = sortedKeys(keys);
  const at = (level: number): number => evaluate(sorted, interpolation, level);
  // Not enumerable, so that copies, comparisons and option checks see only the data.
  return Object.freeze(
    Object.defineProperty({ keys: sorted, interpolation }, 'at', { value: at }),
  ) as CurveData as Curve;
}
