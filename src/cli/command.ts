/** Where a command writes. Each text brings its own line ends. */
export interface Terminal {
  out(text: string): void;
  error(text: string): void;
  /** Where a progress bar may be drawn. Present only if a person is watching. */
  readonly screen?: NodeJS.WritableStream | undefined;
}

/** A file's text, made unable to break the line or steer a terminal. */
export const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (character) =>
    character === '\n' ? ' ' : `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );

/** One subcommand of `xstate-abilities`. */
export interface Command {
  /** One line for the list of commands. */
  readonly summary: string;
  /** What `--help` prints. */
  readonly help: string;
  /** Does the work, given the arguments after the command's name. */
  run(args: string[], terminal: Terminal): void | Promise<void>;
}

/** A failure that the user can put right. It is printed without a stack, and the exit code is 1. */
export class CommandError extends Error {}

/** A wrong command line. It is printed with a pointer to the help, and the exit code is 2. */
export class UsageError extends Error {}
