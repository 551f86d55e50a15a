import type { AttributeRow, AttributeSheet } from './attribute-sheet.js';
import { createNumberReader, isNumber, type DecimalMark } from '../formats/csv-numbers.js';
import { cellPosition, cellText, findColumn, isHeading, readTable } from '../formats/csv-table.js';
import type { Table, TableLayout } from '../formats/csv-table.js';
import { UnrealFileError } from '../unreal-file-error.js';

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

/** Reads an attribute table whose header has a `BaseValue` column. */
export function readAttributeCsv(text: string, decimal?: DecimalMark): AttributeSheet {
  const table = readTable(text, layout);
  const columns = {
    BaseValue: findColumn(table.header, 'BaseValue'),
    MinValue: findColumn(table.header, 'MinValue'),
    MaxValue: findColumn(table.header, 'MaxValue'),
  };
  const numbers = table.rows.flatMap((row) => Object.values(columns).map((column) => cellText(row, column)));
  const readNumber = createNumberReader(numbers, table.delimiter, decimal);
  const nameColumn = findNameColumn(table);
  const rows = table.rows.map((row): AttributeRow => ({
    name: cellText(row, nameColumn),
    position: cellPosition(row, nameColumn),
    cell(heading) {
      const column = columns[heading];
      return { text: cellText(row, column), position: cellPosition(row, column), read: () => readNumber(row, column) };
    },
  }));
  return { rows, position: cellPosition(table.header, nameColumn) };
}
