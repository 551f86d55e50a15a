import { cellPosition, cellText, type Row } from './csv-table.js';
import { quote, UnrealFileError } from '../unreal-file-error.js';

/** What separates a number from its fraction. */
export type DecimalMark = '.' | ',';

/** Reads the number in a cell, or throws. */
export type NumberReader = (row: Row, index: number) => number;

const marks = ['.', ','] as const;
// The other mark, a space or an apostrophe may group thousands.
const patterns = {
  '.': /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[,\s'’]\d{3}){1,7})(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i,
  ',': /^[+-]?(?:\d+|[1-9]\d{0,2}(?:[.\s'’]\d{3}){1,7})(?:,\d+)?(?:e[+-]?\d+)?$/i,
};
const grouping = { '.': /[,\s'’]/g, ',': /[.\s'’]/g };

function valueWith(mark: DecimalMark, cell: string): number | undefined {
  const text = cell.replace('−', '-');
  if (!patterns[mark].test(text)) return undefined;
  const value = Number(text.replace(grouping[mark], '').replace(',', '.'));
  return Number.isFinite(value) ? value : undefined;
}

/** Whether a cell is a number with either decimal mark. */
export function isNumber(cell: string): boolean {
  return marks.some((mark) => valueWith(mark, cell) !== undefined);
}

/** The mark shown by the cells that have only one reading. 'likelyPoint' settles 1.250 but not 1,250. */
function markOf(cells: Iterable<string>, delimiter: string): DecimalMark | 'likelyPoint' | undefined {
  const seen = new Set<DecimalMark>();
  for (const cell of cells) {
    if (!/[.,]/.test(cell)) continue;
    const readable = marks.filter((mark) => valueWith(mark, cell) !== undefined);
    if (readable.length === 1) seen.add(readable[0]!);
  }
  // Spreadsheets separate by semicolons where 1.250 means more than a thousand.
  if (seen.size === 0) return delimiter === ';' ? undefined : 'likelyPoint';
  return seen.size === 1 ? [...seen][0] : undefined;
}

/**
 * Makes the reader for one table's numbers. `1,250` has two readings, so unless the caller `chose` a mark, the table's
 * other numeric `cells` decide.
 */
export function createNumberReader(cells: Iterable<string>, delimiter: string, chose?: DecimalMark): NumberReader {
  const mark = chose ?? markOf(cells, delimiter);
  return (row, index) => {
    const text = cellText(row, index);
    const point = chose === ',' ? undefined : valueWith('.', text);
    const comma = chose === '.' ? undefined : valueWith(',', text);
    if (point === undefined || comma === undefined || point === comma) {
      const value = point ?? comma;
      if (value !== undefined) return value;
      const cause = `${quote(text)} is not a number${chose ? ` with the decimal mark "${chose}"` : ''}.`;
      throw new UnrealFileError(cellPosition(row, index), cause);
    }
    if (mark === ',') return comma;
    if (mark === '.' || (mark === 'likelyPoint' && text.includes('.'))) return point;
    const cause = `${quote(text)} could be ${point} or ${comma}. Pass the option decimal: '.' or decimal: ','.`;
    throw new UnrealFileError(cellPosition(row, index), cause);
  };
}
