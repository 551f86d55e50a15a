import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { UnrealFileError } from '../unreal/index.js';
import { CommandError } from './command.js';

/** A fault of a file as `file:line:column: cause`, which editors can jump to. */
export function describeFault(path: string, { line, column, cause }: UnrealFileError): string {
  return `${path}:${line}:${column}: ${cause}`;
}

/** Whether a name is that of a YAML, JSON or CSV file. */
export const isDataFile = (name: string): boolean => /\.(ya?ml|jsonc?|csv)$/i.test(name);

/** The file system's words for an error, if it is one of its own. */
export function systemReason(error: unknown): string | undefined {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
}

/** Does something with a file, and reports a fault of the file or of the file system under its path. */
export function withFile<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (error instanceof UnrealFileError) throw new CommandError(describeFault(path, error));
    const reason = systemReason(error);
    throw reason === undefined ? error : new CommandError(`${path}: ${reason}`);
  }
}

/** Writes a command's output, making its folder if need be. */
export function writeOutput(path: string, text: string): void {
  withFile(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  });
}
