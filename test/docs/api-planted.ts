// An entry point with known faults, for the test of the API reference.
interface Hidden {
  /** In milliseconds. */
  readonly delay?: number;
}

/** Has a comment. */
export function documented(options: Hidden = {}): number {
  return options.delay ?? 0;
}

// This is not a doc comment.
export type Bare = string;
