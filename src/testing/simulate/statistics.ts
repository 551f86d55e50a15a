// Summaries that take values one at a time, in constant memory, and do not depend on their order.
import type { Estimate, Rate, Simulation } from './simulate-types.js';

const Z = 1.959963984540054;
/** Student's t for a 95% interval, from 1 degree of freedom. */
const FIRST_T = [12.706, 4.303, 3.182, 2.776, 2.571];
/** Values are counted in billionths. */
const SCALE = 1e9;
const MOST_BINS = 40;

/** Past the table, the Cornish-Fisher series is right to 0.002. */
const studentT = (degrees: number): number =>
  FIRST_T[degrees - 1] ?? Z + 2.37227 / degrees + 2.8225 / degrees ** 2 + 2.55585 / degrees ** 3;

/** Wilson's score interval, which stays honest at 0 and 100%. */
export function rateOf(count: number, runs: number): Rate {
  const rate = count / runs;
  const pull = Z ** 2 / runs;
  const center = (rate + pull / 2) / (1 + pull);
  const margin = (Z * Math.sqrt((rate * (1 - rate) + pull / 4) / runs)) / (1 + pull);
  return { count, rate, low: count === 0 ? 0 : center - margin, high: count === runs ? 1 : center + margin };
}

/** A mean and its interval. The sums are whole numbers, because a sum of floats depends on its order. */
export class Mean {
  private sum = 0n;
  private squares = 0n;

  add(value: number): void {
    const whole = Math.trunc(value);
    const scaled = BigInt(whole) * BigInt(SCALE) + BigInt(Math.round((value - whole) * SCALE));
    this.sum += scaled;
    this.squares += scaled * scaled;
  }

  /** The runs that added nothing count as 0. */
  estimate(runs: number): Estimate {
    const { sum, squares } = this;
    const n = BigInt(runs);
    const mean = (Number(sum / n) + Number(sum % n) / runs) / SCALE;
    if (runs === 1) return { mean, low: mean, high: mean };
    const error = Math.sqrt(Number(n * squares - sum * sum) / (runs - 1)) / runs / SCALE;
    const margin = studentT(runs - 1) * error;
    return { mean, low: mean - margin, high: mean + margin };
  }
}

/** Bins whose width doubles as the values spread. Two bins merge exactly, so only the extremes decide the width. */
export class Histogram {
  min = Infinity;
  max = -Infinity;
  private width = 1;
  private counts = new Map<number, number>();

  add(value: number): void {
    this.min = Math.min(this.min, value);
    this.max = Math.max(this.max, value);
    while (this.binOf(this.max) - this.binOf(this.min) >= MOST_BINS) {
      const narrow = this.counts;
      this.counts = new Map();
      this.width *= 2;
      for (const [bin, count] of narrow) this.count(Math.floor(bin / 2), count);
    }
    this.count(this.binOf(value), 1);
  }

  bins(): Simulation['time']['histogram'] {
    const { width, counts } = this;
    const first = this.binOf(this.min);
    return Array.from({ length: this.binOf(this.max) - first + 1 }, (_, at) => ({
      from: (first + at) * width,
      to: (first + at + 1) * width,
      count: counts.get(first + at) ?? 0,
    }));
  }

  private binOf(value: number): number {
    return Math.floor(value / this.width);
  }

  private count(bin: number, count: number): void {
    this.counts.set(bin, (this.counts.get(bin) ?? 0) + count);
  }
}
