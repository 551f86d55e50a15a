/** One line of the report. */
export interface Row {
  readonly label: string;
  /** What was measured, as it is printed. */
  readonly detail: string;
  /** The figure that is held to `atMost`. */
  readonly value?: number;
  readonly unit?: string;
  readonly atMost?: number;
}

export const figure = (value: number): string => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
export const count = (value: number): string => value.toLocaleString('en-US');
export const micros = (value: number): string => `${figure(value)} µs`;
export const isMissed = ({ value, atMost }: Row): boolean => atMost !== undefined && !(value! <= atMost);

/** A row that compares two times, in microseconds. */
export function ratio(label: string, time: number, reference: number, unit: string, atMost?: number): Row {
  return { label, detail: `${micros(time)} / ${micros(reference)}`, value: time / reference, unit, atMost };
}

export function printRows(rows: readonly Row[]): void {
  const lines = rows.map((row) => [
    row.label,
    row.detail,
    row.value === undefined ? '' : `${figure(row.value)} ${row.unit}`,
    row.atMost === undefined ? '' : `target ≤ ${row.atMost}`,
    row.atMost === undefined ? '' : isMissed(row) ? 'MISSED' : 'met',
  ]);
  const width = (column: number): number => Math.max(...lines.map((line) => line[column]!.length));
  for (const line of lines) console.log(`  ${line.map((cell, at) => cell.padEnd(width(at))).join('  ')}`.trimEnd());
}
