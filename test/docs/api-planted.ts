// An entry point with known faults, for the test of the API reference.
import { waitDelay } from 'xstate-abilities';

interface Hidden {
  /** In milliseconds. */
  readonly delay?: number;
}

/** Has a comment. */
export function documented(options: Hidden = {}): number {
  return options.delay ?? 0;
}

/**
 * Its example passes the wrong type.
 *
 * @example
 * const delay = 'soon';
 * mistyped(delay);
 */
export function mistyped(delay: number): number {
  return delay;
}

/**
 * Its example misspells a field of the input.
 *
 * @example
 * invoke: { src: 'misspelt', input: { time: 500 }, onDone: 'done' },
 */
export const misspelt = waitDelay;

/** Has more choices than fit in a line. */
export type Long =
  | 'the first of several choices'
  | 'the second of several choices'
  | 'the third of several choices'
  | 'the last of several choices';

// This is not a doc comment.
export type Bare = string;
