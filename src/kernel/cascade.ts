const MAX_DEPTH = 256;
const MAX_REPEATS = 10_000;
/** How long before a limit the causes are written down, so that the error can show the cycle. */
const WATCH = 24;

/** Something that can take part in a chain of reactions: an ability, an effect, a listener. */
export interface Cause {
  readonly label: string;
}

/** A cause that can also loop without nesting, through a queue or a timer of no length. */
export interface RepeatingCause extends Cause {
  repeats: number;
  /** The round in which `repeats` was counted. */
  round: number;
}

/** Cuts off chains of reactions that never settle. A round is one outermost call, or one timer's deadline. */
export class Cascade {
  /** The round in progress. The clock moves it back for a timer that was set with no delay. */
  round = 1;
  private rounds = 1;
  private depth = 0;
  private trail: Cause[] | undefined;
  private cut: Set<Cause> | undefined;

  constructor(private readonly report: (error: Error) => void) {}

  /** Goes one level deeper. On true the caller must `leave`; on false it must not run. */
  enter(cause: Cause): boolean {
    if (this.cut?.has(cause)) return false;
    if (this.depth >= MAX_DEPTH - WATCH) {
      if (this.depth === MAX_DEPTH - WATCH) this.trail = [];
      this.trail?.push(cause);
      if (this.depth >= MAX_DEPTH) return this.cutOff(cause);
    }
    this.depth++;
    return true;
  }

  leave(): void {
    this.depth--;
  }

  /** Counts one more turn of a cause in this round. On false it must not run. */
  repeat(cause: RepeatingCause): boolean {
    if (cause.round !== this.round) {
      cause.round = this.round;
      cause.repeats = 0;
    }
    if (++cause.repeats > MAX_REPEATS - WATCH) this.trail ??= [];
    this.trail?.push(cause);
    return cause.repeats <= MAX_REPEATS || (!this.cut?.has(cause) && this.cutOff(cause));
  }

  nextRound(): void {
    this.round = ++this.rounds;
    this.trail = this.cut = undefined;
  }

  private cutOff(cause: Cause): false {
    const trail = this.trail ?? [cause];
    const labels = trail.map(({ label }) => label).filter((label, index, all) => label !== all[index - 1]);
    const start = labels.length > 1 ? labels.lastIndexOf(cause.label, -2) : 0;
    const cycle = labels.length > 1 ? labels.slice(Math.max(start, 0)) : [cause.label, cause.label];
    // Refusing the cause for the rest of the round stops a cascade that branches, too.
    (this.cut ??= new Set()).add(cause);
    this.trail = undefined;
    this.report(new Error(`A cascade never settled and was cut off. The cycle: ${cycle.join(' → ')}.`));
    return false;
  }
}
