import type { Curve, CurveInterpolation } from '../../api/curve-types.js';
import { createCurve } from '../../effects/definition/curve.js';
import { tagKey } from '../../tags/tag-name.js';
import { callable, oneOf, shape } from '../../validation/checks.js';
import { readCurveCsv } from './curve-csv.js';
import { readCurveJson } from './curve-json.js';
import type { CurveRow } from './curve-row.js';
import { decode, type FileContent } from '../formats/decode.js';
import { isJson } from '../formats/json-table.js';
import { quote, UnrealFileError } from '../unreal-file-error.js';
import { warnIfTotal, withWarnings, type UnrealFileOptions } from '../warnings.js';

/** The options of `parseCurveTable`. */
export interface CurveTableOptions extends UnrealFileOptions {
  /** For every curve of the table. Defaults to `'linear'`. */
  readonly interpolation?: CurveInterpolation;
  /** The decimal mark of a CSV file. Needed only when its numbers leave a value such as `1,250` in doubt. */
  readonly decimal?: '.' | ',';
}

const optionsShape = shape({
  interpolation: oneOf('constant', 'linear', 'cubic'),
  decimal: oneOf('.', ','),
  onWarning: callable,
});

function checkRows(rows: readonly CurveRow[]): void {
  const lines = new Map<string, number>();
  for (const { name, keys, position } of rows) {
    if (name === '') throw new UnrealFileError(position, 'This row has no name.');
    if (keys.length === 0) throw new UnrealFileError(position, `The row ${quote(name)} has no values.`);
    // Unreal's row names ignore letter case, as tags do.
    const line = lines.get(tagKey(name));
    if (line) throw new UnrealFileError(position, `The row ${quote(name)} is already on line ${line}.`);
    lines.set(tagKey(name), position.line);
  }
}

/**
 * Reads a curve table, CSV or JSON, into a curve for each row name. An empty cell makes no key. Throws an
 * `UnrealFileError` if the file is broken or ambiguous.
 *
 * @example
 * const curves = parseCurveTable('---,1,5,10\nBurn,10,30,60');
 * curves.Burn?.at(3); // 20
 */
export function parseCurveTable(content: FileContent, options: CurveTableOptions = {}): Record<string, Curve> {
  optionsShape(options, 'parseCurveTable', '');
  const text = decode(content);
  return withWarnings(options, (warn) => {
    const rows = isJson(text) ? readCurveJson(text) : readCurveCsv(text, options.decimal, warn);
    checkRows(rows);
    for (const { name, position } of rows) warnIfTotal(name, position, warn);
    return Object.fromEntries(rows.map(({ name, keys }) => [name, createCurve(keys, options.interpolation)]));
  });
}
