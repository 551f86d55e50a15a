/** Something to time, which can prove that it was done. */
export interface Work {
  /** How many operations one pass makes. */
  readonly operations: number;
  pass(): void;
  /** Throws unless the state is what this many passes, counted from the start, must leave. It is not timed. */
  check(passes: number): void;
}

const WARM_UP_ROUNDS = 3;
const ROUNDS = 11;
/** Long enough that a sample pays for most of its own garbage. */
const SAMPLE_MS = 60;

/** The nearest-rank percentile, for a fraction above 0 and up to 1. */
export function percentile(samples: readonly number[], fraction: number): number {
  return [...samples].sort((a, b) => a - b)[Math.ceil(samples.length * fraction) - 1]!;
}

export function collectGarbage(): void {
  if (!globalThis.gc) throw new Error('The benchmark needs --expose-gc. Start it with "npm run bench".');
  globalThis.gc();
}

/** The mean time of a run, in the best of three rounds, and the last result. */
export function timeBest<T>(runs: number, run: () => T): [ms: number, result: T] {
  let result: T | undefined;
  const rounds = Array.from({ length: 3 }, () => {
    const start = performance.now();
    for (let count = 0; count < runs; count++) result = run();
    return (performance.now() - start) / runs;
  });
  return [Math.min(...rounds), result!];
}

/** Times the works in alternating rounds. Returns each one's median, in microseconds for one operation. */
export function timeTogether<Name extends string>(works: Record<Name, Work>): Record<Name, number> {
  const entries = Object.entries<Work>(works).map(([name, work]) => ({
    name,
    work,
    passes: 0,
    samples: [] as number[],
  }));
  collectGarbage();
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const entry of round % 2 === 0 ? entries : [...entries].reverse()) {
      const start = performance.now();
      let passes = 0;
      let elapsed = 0;
      for (; elapsed < SAMPLE_MS; passes++) {
        entry.work.pass();
        elapsed = performance.now() - start;
      }
      entry.work.check((entry.passes += passes));
      if (round >= 0) entry.samples.push((elapsed * 1000) / (passes * entry.work.operations));
    }
  }
  const medians = entries.map(({ name, samples }) => [name, percentile(samples, 0.5)]);
  return Object.fromEntries(medians) as Record<Name, number>;
}
