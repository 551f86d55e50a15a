import type { CurveRow } from './curve-row.js';
import { fieldText, readJsonTable, toNumber, type JsonRow } from '../formats/json-table.js';
import { UnrealFileError } from '../unreal-file-error.js';

function readCurve({ fields, position }: JsonRow): CurveRow {
  const keys: [number, number][] = [];
  const seen = new Set<number | 'name'>();
  let name = '';
  for (const field of fields) {
    const { key: written, keyPosition } = field;
    const key = written.toLowerCase() === 'name' ? 'name' : toNumber(written, keyPosition, 'a level or "Name"');
    if (seen.has(key))
      throw new UnrealFileError(keyPosition, `${key === 'name' ? 'Name' : `Level ${key}`} comes twice.`);
    seen.add(key);
    const value = fieldText(field);
    if (key === 'name') name = value;
    else if (value !== '') keys.push([key, toNumber(value, field.position, 'a number')]);
  }
  return { name, keys, position };
}

/** Reads a curve table of the form `[{ "Name": "Burn", "1": 10, "5": 30 }]`. */
export function readCurveJson(text: string): CurveRow[] {
  return readJsonTable(text, readCurve);
}
