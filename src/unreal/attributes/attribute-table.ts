import { callable, flag, oneOf, shape, text } from '../../validation/checks.js';
import { readAttributeCsv } from './attribute-csv.js';
import { readAttributeJson } from './attribute-json.js';
import { rowsByAttribute } from './attribute-rows.js';
import type { AttributeRow } from './attribute-sheet.js';
import { decode, type FileContent } from '../formats/decode.js';
import { isJson } from '../formats/json-table.js';
import { quote, UnrealFileError } from '../unreal-file-error.js';
import { warnIfTotal, withWarnings, type UnrealFileOptions } from '../warnings.js';

/** The options of `parseAttributeTable`. */
export interface AttributeTableOptions extends UnrealFileOptions {
  /** Reads only the rows under this name, such as `'Vitals'` for `Vitals.Health`. Defaults to every row. */
  readonly prefix?: string;
  /** Whether to read `MinValue` and `MaxValue`. Defaults to false: Unreal ignores them, so they are often wrong. */
  readonly limits?: boolean;
  /** The decimal mark of a CSV file. Needed only when its numbers leave a value such as `1,250` in doubt. */
  readonly decimal?: '.' | ',';
}

/** For each attribute, what `defineAttributes` takes. `min` and `max` are there only when asked for. */
export type AttributeTable = Record<string, { base: number; min?: number; max?: number }>;

const optionsShape = shape({ prefix: text, limits: flag, decimal: oneOf('.', ','), onWarning: callable });
const limitColumns = [
  ['min', 'MinValue'],
  ['max', 'MaxValue'],
] as const;

function checkNames(rows: readonly AttributeRow[]): void {
  const hasSets = rows.some(({ name }) => name.includes('.'));
  for (const { name, position } of rows) {
    if (name === '') throw new UnrealFileError(position, 'This row has no name.');
    // Among rows of Set.Attribute, a bare name is a sum or a heading.
    if (hasSets && !name.includes('.'))
      throw new UnrealFileError(position, `The row ${quote(name)} is not named Set.Attribute.`);
  }
}

function readAttribute(row: AttributeRow, limits = false): AttributeTable[string] {
  const base = row.cell('BaseValue');
  if (base.text === '') throw new UnrealFileError(base.position, 'This row has no BaseValue.');
  const attribute: AttributeTable[string] = { base: base.read() };
  for (const [limit, column] of limits ? limitColumns : []) {
    const cell = row.cell(column);
    if (cell.text === '') continue;
    const value = cell.read();
    if (limit === 'min' ? attribute.base < value : attribute.base > value) {
      const breach = limit === 'min' ? 'below the minimum' : 'above the maximum';
      const cause = `The base ${attribute.base} is ${breach} ${quote(cell.text)}. Correct it, or leave out the option limits.`;
      throw new UnrealFileError(cell.position, cause);
    }
    attribute[limit] = value;
  }
  return attribute;
}

/**
 * Reads an attribute data table, CSV or JSON, for `defineAttributes`. The row `Vitals.Health` gives the attribute
 * `Health`. Throws an `UnrealFileError` if the file is broken or ambiguous, or two rows give one attribute.
 *
 * @example
 * const vitals = defineAttributes(parseAttributeTable('---,BaseValue\nVitals.Health,80'));
 */
export function parseAttributeTable(content: FileContent, options: AttributeTableOptions = {}): AttributeTable {
  optionsShape(options, 'parseAttributeTable', '');
  const source = decode(content);
  const sheet = isJson(source) ? readAttributeJson(source) : readAttributeCsv(source, options.decimal);
  checkNames(sheet.rows);
  const picked = rowsByAttribute(
    sheet.rows,
    options.prefix,
    (row, cause) => new UnrealFileError((row ?? sheet).position, cause),
  );
  return withWarnings(options, (warn) => {
    for (const [, { name, position }] of picked) warnIfTotal(name, position, warn);
    return Object.fromEntries(picked.map(([attribute, row]) => [attribute, readAttribute(row, options.limits)]));
  });
}
