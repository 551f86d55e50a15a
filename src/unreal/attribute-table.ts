import { flag, oneOf, shape, text } from '../validation/checks.js';
import { rowsByAttribute } from './attribute-rows.js';
import { createNumberReader, isNumber, type NumberReader } from './csv-numbers.js';
import { cellPosition, cellText, findColumn, isHeading, readTable } from './csv-table.js';
import type { Row, Table, TableLayout } from './csv-table.js';
import { decode, type FileContent } from './decode.js';
import { quote, UnrealFileError } from './unreal-file-error.js';

/** Options of `parseAttributeTable`. */
export interface AttributeTableOptions {
  /** Reads only the rows under this name, such as `'Vitals'` for `Vitals.Health`. Defaults to every row. */
  readonly prefix?: string;
  /** Whether to read `MinValue` and `MaxValue`. Defaults to false: Unreal ignores them, so they are often wrong. */
  readonly limits?: boolean;
  /** The decimal mark. Needed only when the file's numbers leave a value such as `1,250` in doubt. */
  readonly decimal?: '.' | ',';
}

/** For each attribute, what `defineAttributes` takes. `min` and `max` are there only when asked for. */
export type AttributeTable = Record<string, { base: number; min?: number; max?: number }>;

/** Column indexes, -1 for one that is absent or not wanted. */
type Columns = Record<'base' | 'min' | 'max', number>;

const layout: TableLayout = {
  noHeader: 'Expected a CSV file whose header has a BaseValue column.',
  isHeader: (cells) => cells.some((cell) => isHeading(cell, 'BaseValue')),
  checkTitle(title, header) {
    const column = findColumn(header, 'BaseValue');
    if (!isNumber(cellText(title, column))) return;
    throw new UnrealFileError(cellPosition(title, column), 'This value is above the header. Move its row down.');
  },
};

function findNameColumn({ header, firstColumn }: Table): number {
  const named = ['---', 'RowName', 'Name', 'Attribute'].map((name) => findColumn(header, name));
  const column = named.find((index) => index !== -1) ?? firstColumn;
  if (!['BaseValue', 'MinValue', 'MaxValue'].some((name) => findColumn(header, name) === column)) return column;
  throw new UnrealFileError(cellPosition(header, column), 'The first column must hold the row names.');
}

function nameRows(rows: readonly Row[], column: number): { name: string; row: Row }[] {
  const hasSets = rows.some((row) => cellText(row, column).includes('.'));
  return rows.map((row) => {
    const name = cellText(row, column);
    // Among rows of Set.Attribute, a bare name is a sum or a heading.
    if (hasSets ? name.includes('.') : name !== '') return { name, row };
    const cause = name === '' ? 'This row has no name.' : `The row ${quote(name)} is not named Set.Attribute.`;
    throw new UnrealFileError(cellPosition(row, column), cause);
  });
}

function readAttribute(row: Row, columns: Columns, readNumber: NumberReader): AttributeTable[string] {
  if (cellText(row, columns.base) === '') {
    throw new UnrealFileError(cellPosition(row, columns.base), 'This row has no BaseValue.');
  }
  const attribute: AttributeTable[string] = { base: readNumber(row, columns.base) };
  for (const limit of ['min', 'max'] as const) {
    const text = cellText(row, columns[limit]);
    if (text === '') continue;
    const value = readNumber(row, columns[limit]);
    if (limit === 'min' ? attribute.base < value : attribute.base > value) {
      const breach = limit === 'min' ? 'below the minimum' : 'above the maximum';
      const cause = `The base ${attribute.base} is ${breach} ${quote(text)}. Correct it, or leave out the option limits.`;
      throw new UnrealFileError(cellPosition(row, columns[limit]), cause);
    }
    attribute[limit] = value;
  }
  return attribute;
}

/**
 * Reads an attribute data table as CSV, for `defineAttributes`. The row `Vitals.Health` gives the attribute `Health`.
 * Throws an `UnrealFileError` if the file is broken or ambiguous, or two rows give one attribute.
 */
export function parseAttributeTable(content: FileContent, options: AttributeTableOptions = {}): AttributeTable {
  shape({ prefix: text, limits: flag, decimal: oneOf('.', ',') })(options, 'parseAttributeTable', '');
  const table = readTable(decode(content), layout);
  const base = findColumn(table.header, 'BaseValue');
  const min = findColumn(table.header, 'MinValue');
  const max = findColumn(table.header, 'MaxValue');
  const numbers = table.rows.flatMap((row) => [base, min, max].map((column) => cellText(row, column)));
  const readNumber = createNumberReader(numbers, table.delimiter, options.decimal);
  const columns = options.limits ? { base, min, max } : { base, min: -1, max: -1 };
  const nameColumn = findNameColumn(table);
  const picked = rowsByAttribute(
    nameRows(table.rows, nameColumn),
    options.prefix,
    (named, cause) => new UnrealFileError(cellPosition(named?.row ?? table.header, nameColumn), cause),
  );
  return Object.fromEntries(picked.map(([attribute, { row }]) => [attribute, readAttribute(row, columns, readNumber)]));
}
