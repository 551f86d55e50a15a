import type { Activation } from '../../asc/state/activation.js';

/** A generous figure for an activation with a chart and a few tasks. */
export const ACTIVATION_BYTES = 12_000;
/** Activations leave the rest of the budget free, so that those which are running can still be sent their inputs. */
const ACTIVATIONS_SHARE = 0.75;
/** An engine may store `{ "1000": 0 }` as a list with a thousand holes. It uses a dictionary from about here on. */
const LONGEST_SPARSE_LIST = 8192;

/** An upper estimate of the memory that a decoded value takes. One byte on the wire can be an object of 56. */
export function heapBytesOf(value: unknown): number {
  if (typeof value === 'string') return 32 + 2 * value.length;
  if (typeof value !== 'object' || value === null) return 24;
  if (Array.isArray(value)) return value.reduce<number>((sum, item) => sum + heapBytesOf(item), 72);
  let [bytes, slots] = [72, 0];
  for (const [key, item] of Object.entries(value)) {
    // A key that no other object has costs a hidden class as well.
    bytes += 160 + heapBytesOf(key) + heapBytesOf(item);
    if (Number(key) > slots) slots = Math.min(Number(key), LONGEST_SPARSE_LIST);
  }
  return bytes + 12 * slots;
}

/** What one activation keeps of what its client sent. */
export interface Charge {
  /** Itself and its payload. */
  readonly start: number;
  /** The largest data that a task of it has taken, which its chart may have kept. */
  readonly data: number;
}

/** Counts the bytes that one client makes the server hold. */
export class MemoryBudget {
  /** Requests that are held, events that wait for a task, and tag names. */
  private reserved = 0;
  private charged = 0;
  private readonly activations = new Set<Activation>();
  private sweepAt = 16;

  /** `charges` is the server's, since an activation may outlast the connection that started it. */
  constructor(
    private readonly limit: number,
    private readonly charges: WeakMap<Activation, Charge>,
  ) {}

  hasRoomFor(bytes: number, share = 1): boolean {
    const fits = (): boolean => this.reserved + this.charged + bytes <= this.limit * share;
    if (!fits()) this.sweep();
    return fits();
  }

  hasRoomForActivation(bytes: number): boolean {
    return this.hasRoomFor(bytes, ACTIVATIONS_SHARE);
  }

  reserve(bytes: number): void {
    this.reserved += bytes;
  }

  release(bytes: number): void {
    this.reserved -= bytes;
  }

  /** Counts an activation until it ends. Each part of its charge only ever rises. */
  charge(activation: Activation, { start = 0, data = 0 }: Partial<Charge> = {}): void {
    if (!activation.state.active) return;
    const before = this.charges.get(activation) ?? { start: 0, data: 0 };
    if (this.activations.has(activation)) this.charged -= before.start + before.data;
    const after = { start: Math.max(start, before.start), data: Math.max(data, before.data) };
    this.charges.set(activation, after);
    this.activations.add(activation);
    this.charged += after.start + after.data;
    if (this.activations.size >= this.sweepAt) this.sweep();
  }

  private sweep(): void {
    for (const activation of this.activations) {
      if (activation.state.active) continue;
      const { start, data } = this.charges.get(activation)!;
      this.charged -= start + data;
      this.activations.delete(activation);
    }
    this.sweepAt = this.activations.size + 16;
  }
}
