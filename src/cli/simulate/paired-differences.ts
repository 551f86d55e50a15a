// Tells a real change from noise, given pairs of runs that had the same seed.

/** How often, at most, a comparison of two equally strong versions reports any change at all. */
const FALSE_ALARMS = 0.05;
/** A difference this small, relative to the values, is only rounding. */
const ROUNDING = 1e-9;

/** The means of one measure in two versions, and the interval from `low` to `high` in which their true difference lies. */
export interface Difference {
  readonly before: number;
  readonly after: number;
  readonly change: number;
  /** Null if there were too few runs to bound it. */
  readonly low: number | null;
  readonly high: number | null;
  /** Whether the interval leaves out 0. */
  readonly beyondNoise: boolean;
}

interface Sums {
  before: number;
  after: number;
  change: number;
  squares: number;
}

/** The value that a standard normal variable exceeds with chance `p`, to 0.0005 (Abramowitz and Stegun, 26.2.23). */
function normalQuantile(p: number): number {
  const t = Math.sqrt(-2 * Math.log(p));
  return t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
}

/** Sums up pairs of runs, in memory that does not grow with their number. A measure that a run lacks counts as 0. */
export class PairedDifferences {
  private readonly sums = new Map<string, Sums>();
  private pairs = 0;

  add(before: ReadonlyMap<string, number>, after: ReadonlyMap<string, number>): void {
    this.pairs++;
    for (const measure of new Set([...after.keys(), ...before.keys()])) {
      const [from, to] = [before.get(measure) ?? 0, after.get(measure) ?? 0];
      const change = Math.abs(to - from) <= ROUNDING * Math.abs(from) ? 0 : to - from;
      const sums = this.sums.get(measure) ?? { before: 0, after: 0, change: 0, squares: 0 };
      sums.before += from;
      sums.after += to;
      sums.change += change;
      sums.squares += change ** 2;
      this.sums.set(measure, sums);
    }
  }

  /**
   * A mean of differences d is beyond noise if |Σd| / √Σd² exceeds z. For wins that is McNemar's test, and unlike Student's t it
   * does not take a few runs that happen to agree for certainty. The interval holds every shift of d that the test would accept.
   * All measures share the chance of a false alarm equally (Bonferroni's correction), so the intervals hold all at once.
   */
  result(matters: (measure: string) => boolean = () => true): Map<string, Difference> {
    const { pairs } = this;
    const sums = [...this.sums].filter(([measure]) => matters(measure));
    const z = normalQuantile(FALSE_ALARMS / 2 / sums.length);
    const differenceOf = ({ before, after, change: total, squares }: Sums): Difference => {
      const change = total / pairs;
      const means = { before: before / pairs, after: after / pairs, change };
      if (pairs <= z ** 2) return { ...means, low: null, high: null, beyondNoise: false };
      const margin = z * Math.sqrt(Math.max(0, squares - total * change) / (pairs * (pairs - z ** 2)));
      return { ...means, low: change - margin, high: change + margin, beyondNoise: Math.abs(change) > margin };
    };
    return new Map(sums.map(([measure, each]) => [measure, differenceOf(each)]));
  }
}
