import Papa from 'papaparse';
import { countLineEnds, linesOf, type Line } from './lines.js';
import { quote, startOfFile, UnrealFileError, type Position } from '../unreal-file-error.js';

/** A row's cells, trimmed, and the line on which it starts. */
export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

/** A sheet without its titles, comments and empty rows. */
export interface Table {
  readonly delimiter: string;
  readonly header: Row;
  readonly rows: readonly Row[];
  /** The index of the first column that holds anything: a sheet may leave a margin. */
  readonly firstColumn: number;
}

/** How to tell the header of one kind of table from the titles above it. */
export interface TableLayout {
  /** The cause to report when no row is a header. */
  readonly noHeader: string;
  isHeader(cells: readonly string[]): boolean;
  /** Throws if a row above the header is more than a title, so that passing over it would lose data. */
  checkTitle(title: Row, header: Row): void;
}

// Commas come last, because they also occur inside numbers.
const delimiters = ['\t', ';', '|', ','];
const maxTitleLines = 100;

/** The text of a cell, or '' if the row stops short of it. */
export function cellText(row: Row, index: number): string {
  return row.cells[index] ?? '';
}

/** Where a cell is. Earlier cells of its row may hold line ends. */
export function cellPosition(row: Row, index: number): Position {
  return { line: row.line + countLineEnds(row.cells.slice(0, index).join('')), column: index + 1 };
}

/** How many cells are not empty. */
export function countFilled(cells: readonly string[]): number {
  return cells.filter((cell) => cell !== '').length;
}

/** Whether a cell looks like `A.B`. A title or a comment seldom has a dot and no space. */
export function isDottedName(cell: string): boolean {
  return /^[^\s.]+\.\S*[^\s.]$/.test(cell);
}

/** Whether a header cell is `name`, whatever its letter case, spaces and underscores. */
export function isHeading(cell: string, name: string): boolean {
  return cell.replace(/[\s_]/g, '').toLowerCase() === name.toLowerCase();
}

/** The index of the column headed `name`, or -1. Throws if there are two. */
export function findColumn(header: Row, name: string): number {
  const [first = -1, second] = header.cells.flatMap((cell, index) => (isHeading(cell, name) ? [index] : []));
  if (second === undefined) return first;
  throw new UnrealFileError(cellPosition(header, second), `There are two ${name} columns. Remove one.`);
}

function cleanCell(cell: string): string {
  const text = cell.trim();
  // After `, "a"` the quotes are still there: CSV opens a quote only straight after the delimiter.
  const stillQuoted = cell.startsWith(' ') && text.length > 1 && text.startsWith('"') && text.endsWith('"');
  return stillQuoted ? text.slice(1, -1).replaceAll('""', '"').trim() : text;
}

function splitLine({ text, line }: Line, delimiter: string): Row {
  return { line, cells: (Papa.parse<string[]>(text, { delimiter, newline: '\n' }).data[0] ?? []).map(cleanCell) };
}

function findHeader(text: string, layout: TableLayout): { start: Line; delimiter: string } {
  const titles: Line[] = [];
  for (const line of linesOf(text)) {
    if (/^[\s,;|"]*(\/\/|$)/.test(line.text)) continue;
    const [best] = delimiters
      .map((delimiter) => ({ delimiter, header: splitLine(line, delimiter) }))
      .filter(({ header }) => layout.isHeader(header.cells))
      .sort((a, b) => b.header.cells.length - a.header.cells.length);
    if (best) {
      for (const title of titles) layout.checkTitle(splitLine(title, best.delimiter), best.header);
      return { start: line, delimiter: best.delimiter };
    }
    if (titles.push(line) > maxTitleLines) break;
  }
  throw new UnrealFileError({ ...startOfFile, line: titles[0]?.line ?? 1 }, layout.noHeader);
}

/** Describes a badly quoted cell. `before` is its row's text up to the opening quote. */
function quoteError(code: string, before: string, line: number, delimiter: string): UnrealFileError {
  const column = Papa.parse<string[]>(before, { delimiter, newline: '\n' }).data[0]?.length ?? 1;
  const cause =
    code === 'MissingQuotes'
      ? "This cell's quote is never closed."
      : 'This cell goes on after its closing quote. Close the quote at its end, and write a quote inside it as "".';
  return new UnrealFileError({ line: line + countLineEnds(before), column }, cause);
}

function readRows(text: string, firstLine: number, delimiter: string): Row[] {
  const rows: Row[] = [];
  let offset = 0;
  let line = firstLine;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    comments: '//',
    fastMode: false,
    step({ data, errors: [error], meta }) {
      // The parser passes comment lines without a step.
      for (; text.startsWith('//', offset); line++) offset = text.indexOf('\n', offset) + 1 || text.length;
      if (error) throw quoteError(error.code, text.slice(offset, error.index! - 1), line, delimiter);
      const cells = data.map(cleanCell);
      // A spreadsheet may have quoted a comment, or moved it to the right.
      if (cells.find((cell) => cell !== '')?.startsWith('//') === false) rows.push({ line, cells });
      line += countLineEnds(text.slice(offset, meta.cursor));
      offset = meta.cursor;
    },
  });
  return rows;
}

function checkWidth(row: Row, width: number, delimiter: string): void {
  const extra = row.cells.findIndex((cell, index) => index >= width && cell !== '');
  if (extra === -1) return;
  const cause = `${quote(cellText(row, extra))} has no header above it. Quote any cell that holds ${quote(delimiter)}.`;
  throw new UnrealFileError(cellPosition(row, extra), cause);
}

/** Reads delimited text, finding its header and its delimiter. Refuses a cell to the right of the header. */
export function readTable(text: string, layout: TableLayout): Table {
  const { start, delimiter } = findHeader(text, layout);
  // The last line end lets spaces follow a closing quote on the last row, as on any other.
  const all = readRows(`${text.slice(start.offset)}\n`, start.line, delimiter);
  const header = all[0];
  if (!header) throw new UnrealFileError({ ...startOfFile, line: start.line }, layout.noHeader);
  const width = header.cells.map((cell) => cell !== '').lastIndexOf(true) + 1;
  // Joined files and printed sheets repeat the header.
  const rows = all.filter(
    ({ cells }) => cells.length < width || cells.some((cell, index) => cell !== cellText(header, index)),
  );
  for (const row of rows) checkWidth(row, width, delimiter);
  const firstColumn = all.reduce((first, { cells }) => Math.min(first, cells.findIndex(Boolean)), width);
  return { delimiter, header, rows, firstColumn };
}
