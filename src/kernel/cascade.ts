const MAX_DEPTH = 256;
/** How many repeats one round may have, over all ASCs. */
const MAX_REPEATS = 10_000;
/** How many repeats each ASC and each activation has to itself, so that a crowd of short chains does not count as one loop. */
export const FREE_REPEATS = 32;
/** How long before a limit the causes are written down, so that the error can show the cycle. */
const WATCH = 24;
/** Ordinary play seldom nests this deep, so after a cut, what runs below this level is taken to be more of the same loop. */
const DEEP = 16;

/** Something that can take part in a chain of reactions: an ability, an effect, a listener. */
export interface Cause {
  readonly label: string;
}

/** The causes that have led to what is running, each once, newest first. Whatever is put off until later keeps its lineage. */
export interface Lineage {
  readonly cause: Cause;
  readonly parent: Lineage | undefined;
}

/** An ASC's or an activation's own count of repeats. Only those past `FREE_REPEATS` count towards the round's limit. */
export interface RepeatCounter {
  repeats: number;
  /** The round in which `repeats` was counted. */
  round: number;
}

/**
 * Cuts off chains of reactions that never settle. One that nests is caught by its depth, and one that goes round through a
 * queue or a timer of no length by its repeats. A round is one outermost call, or one timer with all that it sets off at once.
 */
export class Cascade {
  round = 1;
  lineage: Lineage | undefined = undefined;
  /** Told when a reaction begins, and when it is over. */
  onReaction: ((begins: boolean) => void) | undefined = undefined;
  private repeats = 0;
  private depth = 0;
  private trail: Cause[] | undefined;
  private cut: Set<Cause> | undefined;
  /** How many deep reactions have run since a cut, inside the present outermost reaction. */
  private afterCut = 0;
  /** Whether the loop that is on the stack has been reported. */
  private reported = false;
  private hookDepth = 0;
  private hooksCut = false;

  constructor(private readonly report: (error: Error) => void) {}

  /** Goes one level deeper. On true the caller must `leave`; on false it must not run. */
  enter(cause: Cause): boolean {
    if (this.cut && this.refusesAfterCut(cause)) return false;
    if (this.depth >= MAX_DEPTH - WATCH) {
      if (this.depth === MAX_DEPTH - WATCH) this.trail = [];
      this.trail?.push(cause);
      if (this.depth >= MAX_DEPTH) return this.cutOff(cause);
    }
    this.depth++;
    this.onReaction?.(true);
    return true;
  }

  leave(): void {
    this.depth--;
    this.onReaction?.(false);
  }

  /**
   * Runs an ability's hook that can call itself with no reaction in between, as a check that tries its own ability does. Past
   * the limit of depth, every such hook gives `refused` until the outermost has returned.
   */
  hook<T>(owner: Cause, run: () => T, refused: T): T {
    if (this.hookDepth === 0) this.hooksCut = false;
    if (this.hookDepth >= MAX_DEPTH && !this.hooksCut) {
      this.hooksCut = true;
      this.reportCycle([owner.label, owner.label]);
    }
    if (this.hooksCut) return refused;
    this.hookDepth++;
    try {
      return run();
    } finally {
      this.hookDepth--;
    }
  }

  /**
   * Gives a cause a turn, which is a repeat if that cause is among its own ancestors. Returns the lineage to run the turn
   * under, or undefined if it must not run.
   */
  turn(ancestors: Lineage | undefined, cause: Cause, counter: RepeatCounter): Lineage | undefined {
    let earlier = ancestors;
    while (earlier && earlier.cause !== cause) earlier = earlier.parent;
    if (!earlier) return { cause, parent: ancestors };
    if (this.cut?.has(cause)) return undefined;
    if (counter.round !== this.round) [counter.round, counter.repeats] = [this.round, 0];
    if (++counter.repeats <= FREE_REPEATS) return ancestors;
    if (++this.repeats > MAX_REPEATS - WATCH) (this.trail ??= []).push(cause);
    return this.repeats <= MAX_REPEATS || this.cutOff(cause) ? ancestors : undefined;
  }

  /** Runs `work` with `lineage` as the current one, and puts the outer one back. */
  under<Arg, T>(lineage: Lineage | undefined, work: (arg: Arg) => T, arg?: Arg): T {
    const outer = this.lineage;
    this.lineage = lineage;
    try {
      return work(arg as Arg);
    } finally {
      this.lineage = outer;
    }
  }

  nextRound(): void {
    this.round++;
    this.repeats = 0;
    this.afterCut = 0;
    this.reported = false;
    this.trail = this.cut = undefined;
  }

  /**
   * Refusing a cycle's members does not stop a branching loop that makes new members, or that has too many to show in the
   * trail. If it goes on, everything is refused until the outermost reaction has returned.
   */
  private refusesAfterCut(cause: Cause): boolean {
    if (this.depth === 0) this.afterCut = 0;
    if (this.depth < DEEP) this.reported = false;
    else this.afterCut++;
    return this.afterCut > MAX_REPEATS || this.cut!.has(cause);
  }

  private cutOff(cause: Cause): false {
    const trail = this.trail ?? [cause];
    const labels = trail.map(({ label }) => label).filter((label, index, all) => label !== all[index - 1]);
    const start = labels.length > 1 ? labels.lastIndexOf(cause.label, -2) : 0;
    const cycle = labels.length > 1 ? labels.slice(Math.max(start, 0)) : [cause.label, cause.label];
    // Refusing every member of the cycle for the rest of the round stops a cascade that branches, too.
    this.cut ??= new Set();
    for (const member of trail)
      if (member === cause || trail.indexOf(member) !== trail.lastIndexOf(member)) this.cut.add(member);
    this.trail = undefined;
    if (this.reported && this.depth >= DEEP) return false;
    this.reported = true;
    this.reportCycle(cycle);
    return false;
  }

  private reportCycle(labels: readonly string[]): void {
    this.report(new Error(`A cascade never settled and was cut off. The cycle: ${labels.join(' → ')}.`));
  }
}
