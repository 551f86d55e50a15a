// JSON.parse would keep only the last of two equal keys, and cannot say on which line a value stands.
import { isHeading } from './csv-table.js';
import { Scanner } from './scanner.js';
import { quote, UnrealFileError, type Position } from '../unreal-file-error.js';

/** One `"key": value` of a row. */
export interface JsonField {
  readonly key: string;
  readonly keyPosition: Position;
  /** The value, quoted or not. Null gives '', as an empty cell does, and an array or an object gives undefined. */
  readonly text: string | undefined;
  readonly position: Position;
}

/** One object of the table's array. */
export interface JsonRow {
  readonly fields: readonly JsonField[];
  readonly position: Position;
}

/** Bounds the recursion. The columns that we read hold no arrays or objects at all. */
const maxDepth = 64;

function readString(scanner: Scanner): string {
  const position = scanner.position();
  const written = scanner.quoted();
  try {
    return (JSON.parse(`"${written}"`) as string).trim();
  } catch {
    throw new UnrealFileError(position, 'This text holds a bad escape or a control character.');
  }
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

function readValue(scanner: Scanner, depth: number): string | undefined {
  if (depth > maxDepth) throw new UnrealFileError(scanner.position(), `This value is nested over ${maxDepth} deep.`);
  const first = scanner.peek();
  if (first === '"') return readString(scanner);
  if (first === '[') return void readItems(scanner, '[', ']', () => readValue(scanner, depth + 1));
  if (first === '{') return void readFields(scanner, depth);
  const word = scanner.read(/[\w.+-]+/y) || scanner.fail('a number or a text');
  return word === 'null' ? '' : word;
}

function readFields(scanner: Scanner, depth: number): JsonField[] {
  const fields: JsonField[] = [];
  readItems(scanner, '{', '}', () => {
    const keyPosition = scanner.position();
    const key = readString(scanner);
    scanner.expect(':');
    fields.push({ key, keyPosition, position: scanner.position(), text: readValue(scanner, depth + 1) });
  });
  return fields;
}

/** Empties `//` lines, which keeps the line numbers. */
function withoutComments(text: string): string {
  return text.replace(/(^|\n)[ \t]*\/\/[^\n]*/g, '$1');
}

/** Whether a text starts as JSON does. A CSV title or header may start with a bracket too, but not like this. */
export function isJson(text: string): boolean {
  return /^\s*(\{\s*["}]|\[\s*([[\]{"]|$))/.test(withoutComments(text));
}

/** Reads an array of objects, as Unreal exports any table, and gives what `readRow` makes of each. */
export function readJsonTable<T>(text: string, readRow: (row: JsonRow) => T): T[] {
  const scanner = new Scanner(withoutComments(text));
  const rows: T[] = [];
  readItems(scanner, '[', ']', () =>
    rows.push(readRow({ position: scanner.position(), fields: readFields(scanner, 0) })),
  );
  if (scanner.peek() !== '') scanner.fail('the end of the file');
  return rows;
}

/** A field's value, which must be a number or a text. */
export function fieldText({ key, text, position }: JsonField): string {
  if (text !== undefined) return text;
  throw new UnrealFileError(
    position,
    `Expected a number or a text under ${quote(key)}, but found an array or an object.`,
  );
}

/** The value under `name`, matched as a CSV heading is. If there is none, it is '' and stands at the start of the row. */
export function findField(row: JsonRow, name: string): { text: string; position: Position } {
  const [field, second] = row.fields.filter(({ key }) => isHeading(key, name));
  if (second) throw new UnrealFileError(second.keyPosition, `${name} comes twice.`);
  return { text: field ? fieldText(field) : '', position: (field ?? row).position };
}

/** The number in a text, or an error that says what was `wanted`. */
export function toNumber(text: string, position: Position, wanted: string): number {
  const value = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
  if (!Number.isFinite(value)) throw new UnrealFileError(position, `${quote(text)} is not ${wanted}.`);
  return value;
}
