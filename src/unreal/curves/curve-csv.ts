import { createNumberReader, isNumber, type DecimalMark, type NumberReader } from '../formats/csv-numbers.js';
import { cellPosition, cellText, countFilled, isDottedName, readTable } from '../formats/csv-table.js';
import type { Table, TableLayout } from '../formats/csv-table.js';
import type { CurveRow } from './curve-row.js';
import { quote, UnrealFileError } from '../unreal-file-error.js';
import type { Warn } from '../warnings.js';

const wantedHeader = 'a header of levels, such as ---,1,5,10';

const layout: TableLayout = {
  noHeader: `Expected ${wantedHeader}, or a JSON array of rows.`,
  isHeader: (cells) => cells.slice(1).some(isNumber),
  checkTitle(title, header) {
    // A title as wide as the table is a header without numbers, and the "header" under it is the first curve.
    const asFull = countFilled(title.cells.slice(1)) >= countFilled(header.cells.slice(1));
    const aboveCurve = title.cells.length >= header.cells.length && isDottedName(cellText(header, 0));
    if (!asFull && !aboveCurve) return;
    const column = title.cells.slice(1).findIndex(Boolean) + 1 || 1;
    const cause = `${quote(cellText(title, column))} is not a level. Expected ${wantedHeader}.`;
    throw new UnrealFileError(cellPosition(title, column), cause);
  },
};

/** An empty column just before the first level is not a margin: it is where the names are missing. */
function withNameColumn(table: Table): Table {
  const { header, firstColumn } = table;
  return firstColumn > 0 && isNumber(cellText(header, firstColumn))
    ? { ...table, firstColumn: firstColumn - 1 }
    : table;
}

/** Any first cell makes a header, so a file that has lost its header would lose its first curve in silence. */
function checkHeaderIsNoCurve({ header, rows, firstColumn }: Table): void {
  const corner = cellText(header, firstColumn);
  const group = corner.slice(0, corner.indexOf('.') + 1);
  const position = cellPosition(header, firstColumn);
  if (rows.length === 0) throw new UnrealFileError(position, 'This row is the header, and no curve follows it.');
  if (group !== '' && rows.some((row) => cellText(row, firstColumn).startsWith(group))) {
    throw new UnrealFileError(position, `${quote(corner)} looks like a curve. Above it, add ${wantedHeader}.`);
  }
}

function* numericCells({ header, rows, firstColumn }: Table): Generator<string> {
  for (const row of [header, ...rows]) yield* row.cells.slice(firstColumn + 1);
}

/** The level of each column that has one. */
function readLevels({ header, firstColumn }: Table, readNumber: NumberReader): Map<number, number> {
  const levels = new Map<number, number>();
  const seen = new Set<number>();
  header.cells.forEach((cell, column) => {
    if (column <= firstColumn || cell === '') return;
    if (!isNumber(cell)) {
      throw new UnrealFileError(
        cellPosition(header, column),
        `${quote(cell)} is not a level. Expected ${wantedHeader}.`,
      );
    }
    const level = readNumber(header, column);
    if (seen.has(level)) throw new UnrealFileError(cellPosition(header, column), `Level ${level} comes twice.`);
    seen.add(level);
    levels.set(column, level);
  });
  return levels;
}

/**
 * Unreal exports the levels of the longest curve only, and packs a shorter curve's values to the left under them. A
 * spreadsheet then pads that row with empty cells, so only a gap between its values shows that they were placed.
 */
function warnIfPacked({ name, keys, position }: CurveRow, levels: readonly number[], warn: Warn): void {
  if (keys.length === levels.length || keys.some(([level], index) => level !== levels[index])) return;
  warn(
    position,
    `The row ${quote(name)} fills only the first ${keys.length} of ${levels.length} levels. Unreal's CSV export packs ` +
      'a shorter curve to the left, so these may be the wrong levels. Export the table as JSON, or fill the row.',
  );
}

/** Reads a curve table whose header holds the levels and whose first column holds the names. */
export function readCurveCsv(text: string, decimal: DecimalMark | undefined, warn: Warn): CurveRow[] {
  const table = withNameColumn(readTable(text, layout));
  const readNumber = createNumberReader(numericCells(table), table.delimiter, decimal);
  checkHeaderIsNoCurve(table);
  const levels = readLevels(table, readNumber);
  const curves = table.rows.map((row) => {
    const keys: [number, number][] = [];
    row.cells.forEach((cell, column) => {
      if (column <= table.firstColumn || cell === '') return;
      const level = levels.get(column);
      if (level === undefined) {
        throw new UnrealFileError(cellPosition(row, column), `${quote(cell)} has no level above it.`);
      }
      keys.push([level, readNumber(row, column)]);
    });
    return { name: cellText(row, table.firstColumn), keys, position: cellPosition(row, table.firstColumn) };
  });
  const inOrder = [...levels.values()];
  for (const curve of curves) warnIfPacked(curve, inOrder, warn);
  return curves;
}
