import { Activation } from '../../asc/state/activation.js';
import type { LifecycleSubject, Move } from '../../machines/lifecycle-table.js';

/** Enough for a whole cast. */
const MOVES_KEPT = 12;

/** The latest moves of one lifecycle. The oldest is overwritten in place. */
export class Trail {
  /** The id of the activation that made them, if one did. */
  run = 0;
  private count = 0;
  private readonly ring: Move[] = [];

  add(run: number, move: Move): void {
    if (run < this.run) return;
    if (run > this.run) this.count = 0;
    this.run = run;
    this.ring[this.count++ % MOVES_KEPT] = move;
  }

  /** Newest first. */
  get moves(): Move[] {
    const { count, ring } = this;
    return Array.from({ length: Math.min(count, MOVES_KEPT) }, (_, back) => ring[(count - 1 - back) % MOVES_KEPT]!);
  }
}

/**
 * Lifecycle moves stay out of the history, which they would flood. A spec keeps those of its newest activation and of
 * that one's twin, so that a cast allocates nothing and can still be seen when it is over.
 */
export class Trails {
  readonly own = new WeakMap<object, Trail>();
  readonly activations = new WeakMap<object, Trail>();
  readonly twins = new WeakMap<object, Trail>();

  add(subject: LifecycleSubject & { readonly activation?: Activation }, move: Move): void {
    const activation = subject instanceof Activation ? subject : subject.activation;
    const trails = !activation ? this.own : activation === subject ? this.activations : this.twins;
    const owner = activation?.spec ?? subject;
    let trail = trails.get(owner);
    if (!trail) trails.set(owner, (trail = new Trail()));
    trail.add(activation?.id ?? 0, move);
  }
}
