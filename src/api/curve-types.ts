/**
 * How a curve gets from one key to the next: it holds the earlier value, follows a straight line, or follows a smooth
 * spline. The spline is flat at the first and last keys, and can overshoot between keys.
 */
export type CurveInterpolation = 'constant' | 'linear' | 'cubic';

/** A curve as plain JSON. */
export interface CurveData {
  /** At least one pair, in any order, with no level twice. */
  readonly keys: readonly (readonly [level: number, value: number])[];
  /** Defaults to `'linear'`. */
  readonly interpolation?: CurveInterpolation;
}

/** A value that depends on a level. Its keys are sorted by level, and `JSON.stringify` gives its {@link CurveData}. */
export interface Curve extends CurveData {
  /** The value at a level, which may be fractional. Outside the keys, the end value holds. */
  at(level: number): number;
}
