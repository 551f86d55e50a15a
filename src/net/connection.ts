/** One side's hold on a connection. */
export interface Connection {
  /** `connecting` until the two sides have agreed on protocol and definitions. */
  readonly status: 'connecting' | 'connected' | 'closed';
  /** Why it closed, as a sentence. */
  readonly closeReason: string | undefined;
  /** Safe to call twice. From inside a callback of the world, it acts when that has settled. */
  close(reason?: string): void;
}
