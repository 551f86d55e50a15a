/** A place in a file. Both numbers start at 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Where faults of a whole file are reported. */
export const startOfFile: Position = { line: 1, column: 1 };

/** A file is broken, or could be read in more than one way. The message holds the line, the column and the cause. */
export class UnrealFileError extends Error {
  override readonly name = 'UnrealFileError';
  /** From 1. A fault of the whole file is at line 1, column 1. */
  readonly line: number;
  /** From 1. It counts cells in a CSV row, as a spreadsheet does, and characters everywhere else. */
  readonly column: number;
  /** What is wrong, without the position. */
  override readonly cause: string;

  constructor(position: { readonly line: number; readonly column: number }, cause: string) {
    super(`Line ${position.line}, column ${position.column}: ${cause}`);
    this.line = position.line;
    this.column = position.column;
    this.cause = cause;
  }
}

/** Text from a file as a message shows it: quoted, on one line, and cut short if it is long. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}
