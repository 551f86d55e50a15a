// Nothing shows what a function does, so one that is made from data carries that data. The handshake's hash and `redefine`
// compare it in the function's place.

/**
 * Notes what a function was made from: its text, and the definitions, curves and game functions that it holds. They are
 * asked for late, since a definition may not have been made yet.
 */
export function withOrigin<Made extends object>(made: Made, parts: () => unknown[]): Made {
  return Object.defineProperty(made, 'madeFrom', { get: parts, configurable: true });
}

/** What a function was made from, or undefined for one that was written as code. */
export const madeFrom = (value: unknown): unknown =>
  typeof value === 'function' ? (value as { madeFrom?: unknown }).madeFrom : undefined;
