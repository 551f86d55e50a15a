import type { Activation } from '../../../asc/state/activation.js';
import type { AscState } from '../../../asc/state/asc-state.js';
import type { Reason } from './reasons.js';

let lastId = 0;

/** The start of something that lasts. It is kept while that runs, and then by the entry of its end, so no ring loses it. */
export class Span {
  /** For an activation: why its latest commit failed, which ability was running when it was cancelled, and what it threw. */
  unpaid: readonly Reason[] | undefined = undefined;
  caller: string | undefined = undefined;
  error: string | undefined = undefined;

  constructor(
    readonly id: number,
    /** In microseconds. */
    readonly at: number,
    /** Whether it was running already when it was first seen, at `at`. */
    readonly earlier: boolean,
  ) {}
}

/** The spans of what runs on one ASC. An effect is known by its handle, and an activation, a task or a cue by itself. */
export class Spans {
  private readonly byHandle = new Map<number, Span>();
  private readonly byObject = new WeakMap<object, Span>();

  constructor(private readonly asc: AscState) {
    for (const activation of asc.activations)
      for (const each of [activation, ...activation.children]) this.open(each, true);
    for (const key of [...asc.effects.keys(), ...(asc.cues ?? [])]) this.open(key, true);
  }

  get(key: number | object): Span | undefined {
    return typeof key === 'number' ? this.byHandle.get(key) : this.byObject.get(key);
  }

  /** Leaves a span that is open as it is. */
  open(key: number | object, earlier: boolean): Span {
    let span = this.get(key);
    if (span) return span;
    span = new Span(++lastId, this.asc.world.clock.now, earlier);
    if (typeof key === 'number') this.byHandle.set(key, span);
    else this.byObject.set(key, span);
    return span;
  }

  close(key: number | object): Span | undefined {
    const span = this.get(key);
    if (typeof key === 'number') this.byHandle.delete(key);
    else this.byObject.delete(key);
    return span;
  }

  /** Whether an activation is being taken over from the server just now, with tasks that have been running there. */
  isResuming(activation: Activation): boolean {
    const span = this.get(activation);
    const { api, clock } = this.asc.world;
    return api.role === 'client' && (!span || (span.earlier && span.at === clock.now));
  }
}
