import type { Position } from '../unreal-file-error.js';

/** One line of a text, without its line end. */
export interface Line {
  readonly text: string;
  /** From 1. */
  readonly line: number;
  /** The index of its first character in the whole text. */
  readonly offset: number;
}

/** The lines that are not empty, one at a time, of a text whose line ends are `\n`. */
export function* linesOf(text: string): Generator<Line> {
  for (let offset = 0, line = 1; offset < text.length; line++) {
    const found = text.indexOf('\n', offset);
    const end = found === -1 ? text.length : found;
    if (end > offset) yield { text: text.slice(offset, end), line, offset };
    offset = end + 1;
  }
}

/** How many times `\n` occurs in a text. */
export function countLineEnds(text: string): number {
  let count = 0;
  for (let index = text.indexOf('\n'); index !== -1; index = text.indexOf('\n', index + 1)) count++;
  return count;
}

/** The position of the character that would follow a text. */
export function positionAfter(text: string): Position {
  return { line: countLineEnds(text) + 1, column: text.length - text.lastIndexOf('\n') };
}
