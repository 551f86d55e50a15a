// A result as tables and plots, which the terminal and the page both show.
import { printable } from '../command.js';

export interface Table {
  readonly title: string;
  /** A sentence on how to read it. */
  readonly note?: string;
  readonly columns: readonly string[];
  /** How many of the first columns hold names. The rest hold numbers, and are aligned to the right. */
  readonly names: number;
  readonly rows: readonly (readonly string[])[];
}

/** Lines of percentages over the same `x`. */
export interface Plot {
  readonly title: string;
  readonly xLabel: string;
  readonly x: readonly number[];
  readonly lines: readonly Line[];
}

export interface Line {
  readonly label: string;
  /** Lines with the same number have the same colour. */
  readonly colour: number;
  readonly dashed: boolean;
  readonly y: readonly number[];
}

export interface View {
  readonly title: string;
  readonly summary: readonly string[];
  readonly tables: readonly Table[];
  readonly plots: readonly Plot[];
}

function tableAsText({ title, columns, names, rows }: Table): string {
  const cells = [columns, ...rows].map((row) => row.map(printable));
  const widths = columns.map((_, column) => cells.reduce((width, row) => Math.max(width, row[column]!.length), 0));
  const lines = cells.map((row) =>
    row.map((cell, column) => cell[column < names ? 'padEnd' : 'padStart'](widths[column]!)).join('  '),
  );
  return [title, ...lines.map((line) => `  ${line}`.trimEnd())].join('\n');
}

/** For a terminal, which gets no plots. */
export const asText = ({ summary, tables }: View): string =>
  `${[summary.map(printable).join('\n'), ...tables.map(tableAsText)].join('\n\n')}\n`;
