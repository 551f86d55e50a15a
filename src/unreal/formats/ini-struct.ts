import type { Scanner } from './scanner.js';
import { UnrealFileError, type Position } from '../unreal-file-error.js';

/** The value of one field of a struct. */
export interface Field {
  readonly text: string;
  readonly position: Position;
}

const escapes: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

/** Any other backslash stays, as in a Windows path typed into a comment. */
function unescapeText(text: string): string {
  return text.replace(/\\(?:([nrt"'\\])|u([\da-fA-F]{4}))/g, (_, character?: string, code?: string) =>
    character ? (escapes[character] ?? character) : String.fromCharCode(parseInt(code!, 16)),
  );
}

/** Passes the rest of a struct inside a struct, which no field that we read has. */
function skipNested(scanner: Scanner): void {
  for (let depth = 1; depth > 0;) {
    if (scanner.accept('(')) depth++;
    else if (scanner.accept(')')) depth--;
    else if (scanner.peek() === '"') scanner.quoted();
    else if (scanner.read(/[^()"]+/y) === '') scanner.fail('")"');
  }
}

function readValue(scanner: Scanner): string {
  if (scanner.peek() === '"') return unescapeText(scanner.quoted());
  const text = scanner.read(/[^,()"“”]*/y).trim();
  if (!scanner.accept('(')) return text;
  skipNested(scanner);
  return '';
}

/** Reads `(Name="text",Other=1)` and the rest of its line. The keys are the field names in lower case. */
export function readStruct(scanner: Scanner): Map<string, Field> {
  const fields = new Map<string, Field>();
  scanner.expect('(');
  while (scanner.peek() !== ')') {
    const start = scanner.position();
    const name = scanner.read(/\w+/y) || scanner.fail('a field name');
    if (fields.has(name.toLowerCase())) throw new UnrealFileError(start, `The field ${name} comes twice.`);
    scanner.expect('=');
    fields.set(name.toLowerCase(), { position: scanner.position(), text: readValue(scanner) });
    if (!scanner.accept(',')) break;
  }
  scanner.expect(')', '"," or ")"');
  if (scanner.peek() !== '' && scanner.read(/[;#]|\/\//y) === '') scanner.fail('the end of the line');
  return fields;
}
