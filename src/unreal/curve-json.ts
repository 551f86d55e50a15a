// JSON.parse would keep only the last of two equal keys, and cannot say on which line a value stands.
import type { CurveRow } from './curve-row.js';
import { Scanner } from './scanner.js';
import { quote, UnrealFileError, type Position } from './unreal-file-error.js';

function readString(scanner: Scanner): string {
  const position = scanner.position();
  const written = scanner.quoted();
  try {
    return (JSON.parse(`"${written}"`) as string).trim();
  } catch {
    throw new UnrealFileError(position, 'This text holds a bad escape or a control character.');
  }
}

/** A value's text, quoted or not. Null gives '', as an empty cell does. */
function readValue(scanner: Scanner): string {
  if (scanner.peek() === '"') return readString(scanner);
  const word = scanner.read(/[\w.+-]+/y) || scanner.fail('a number or a text');
  return word === 'null' ? '' : word;
}

function toNumber(text: string, position: Position, wanted: string): number {
  const value = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
  if (!Number.isFinite(value)) throw new UnrealFileError(position, `${quote(text)} is not ${wanted}.`);
  return value;
}

/** Calls `readItem` for each item between two brackets. A comma may follow the last. */
function readItems(scanner: Scanner, open: string, close: string, readItem: () => void): void {
  scanner.expect(open);
  while (scanner.peek() !== close) {
    readItem();
    if (!scanner.accept(',')) break;
  }
  scanner.expect(close, `"," or "${close}"`);
}

function readRow(scanner: Scanner): CurveRow {
  const position = scanner.position();
  const keys: [number, number][] = [];
  const seen = new Set<number | 'name'>();
  let name = '';
  readItems(scanner, '{', '}', () => {
    const keyPosition = scanner.position();
    const written = readString(scanner);
    const key = written.toLowerCase() === 'name' ? 'name' : toNumber(written, keyPosition, 'a level or "Name"');
    if (seen.has(key))
      throw new UnrealFileError(keyPosition, `${key === 'name' ? 'Name' : `Level ${key}`} comes twice.`);
    seen.add(key);
    scanner.expect(':');
    const valuePosition = scanner.position();
    const value = readValue(scanner);
    if (key === 'name') name = value;
    else if (value !== '') keys.push([key, toNumber(value, valuePosition, 'a number')]);
  });
  return { name, keys, position };
}

/** Empties `//` lines, which keeps the line numbers. */
function withoutComments(text: string): string {
  return text.replace(/(^|\n)[ \t]*\/\/[^\n]*/g, '$1');
}

/** Whether a text starts as JSON does. A CSV title or header may start with a bracket too, but not like this. */
export function isCurveJson(text: string): boolean {
  return /^\s*(\{\s*["}]|\[\s*([[\]{"]|$))/.test(withoutComments(text));
}

/** Reads a curve table of the form `[{ "Name": "Burn", "1": 10, "5": 30 }]`. */
export function readCurveJson(text: string): CurveRow[] {
  const scanner = new Scanner(withoutComments(text));
  const rows: CurveRow[] = [];
  readItems(scanner, '[', ']', () => rows.push(readRow(scanner)));
  if (scanner.peek() !== '') scanner.fail('the end of the file');
  return rows;
}
