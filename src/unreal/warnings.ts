import { quote, UnrealFileError, type Position } from './unreal-file-error.js';

/** What every reader of a file takes. */
export interface UnrealFileOptions {
  /** Hears of each place that was read, but perhaps not as meant. Throw it to refuse the file. Default: the console. */
  readonly onWarning?: (warning: UnrealFileError) => void;
}

/** Notes a place that was read, but perhaps not as meant. */
export type Warn = (position: Position, cause: string) => void;

const maxWarnings = 100;

/** Runs a reader, and reports its warnings once it has succeeded: a broken file gives only its error. */
export function withWarnings<T>({ onWarning }: UnrealFileOptions, read: (warn: Warn) => T): T {
  const warnings: UnrealFileError[] = [];
  const result = read((position, cause) => {
    if (warnings.length > maxWarnings) return;
    const isLast = warnings.length === maxWarnings;
    warnings.push(
      new UnrealFileError(position, isLast ? `Warnings after the first ${maxWarnings} are left out.` : cause),
    );
  });
  for (const warning of warnings) {
    if (onWarning) onWarning(warning);
    else console.warn(warning.message);
  }
  return result;
}

const totalName = /^((grand|sub)[ -]?)?(totals?|sum|summe|gesamt|totale|totaal|合计|合計|итого)( ?:|$)/i;

/** Warns of a row that is named as a spreadsheet's sum. It is still read, because the name may be meant. */
export function warnIfTotal(name: string, position: Position, warn: Warn): void {
  if (!totalName.test(name)) return;
  const cure = 'If it is a sum, remove it, or export the table from Unreal as JSON. If not, rename it.';
  warn(position, `The row ${quote(name)} is named as a total, and was read like any other. ${cure}`);
}
