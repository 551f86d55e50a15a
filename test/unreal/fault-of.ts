import { UnrealFileError } from 'xstate-abilities/unreal';

/** The `line:column cause` of the file error that a read throws. */
export function faultOf(read: () => unknown): string {
  try {
    read();
  } catch (error) {
    if (error instanceof UnrealFileError) return `${error.line}:${error.column} ${error.cause}`;
    throw error;
  }
  return 'no fault';
}
