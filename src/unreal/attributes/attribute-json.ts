import type { AttributeRow, AttributeSheet } from './attribute-sheet.js';
import { findField, readJsonTable, toNumber } from '../formats/json-table.js';
import { startOfFile } from '../unreal-file-error.js';

/** Reads an attribute table of the form `[{ "Name": "Vitals.Health", "BaseValue": 100 }]`. */
export function readAttributeJson(json: string): AttributeSheet {
  const rows = readJsonTable(json, (row): AttributeRow => ({
    name: findField(row, 'Name').text,
    position: row.position,
    cell(column) {
      const { text, position } = findField(row, column);
      return { text, position, read: () => toNumber(text, position, 'a number') };
    },
  }));
  return { rows, position: startOfFile };
}
