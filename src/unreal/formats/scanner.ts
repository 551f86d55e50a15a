import { countLineEnds } from './lines.js';
import { quote, UnrealFileError, type Position } from '../unreal-file-error.js';

/** A cursor over text that knows its line and column. Each read first passes any white space. */
export class Scanner {
  readonly #text: string;
  #index = 0;
  #line: number;
  #lineStart = 0;

  /** `line` is the number of the text's first line. */
  constructor(text: string, line = 1) {
    this.#text = text;
    this.#line = line;
  }

  /** The next character, or '' at the end. */
  peek(): string {
    const space = this.#consume(/\s*/y);
    if (space.includes('\n')) {
      this.#line += countLineEnds(space);
      this.#lineStart = this.#index - space.length + space.lastIndexOf('\n') + 1;
    }
    return this.#text.charAt(this.#index);
  }

  /** Where the next read will start. */
  position(): Position {
    this.peek();
    return { line: this.#line, column: this.#index - this.#lineStart + 1 };
  }

  /** Reads what a sticky pattern matches, or ''. The pattern must not match a line end. */
  read(pattern: RegExp): string {
    this.peek();
    return this.#consume(pattern);
  }

  /** Passes a character if it comes next, and says whether it did. */
  accept(character: string): boolean {
    if (this.peek() !== character) return false;
    this.#index++;
    return true;
  }

  /** Passes a character, or fails. */
  expect(character: string, wanted = quote(character)): void {
    if (!this.accept(character)) this.fail(wanted);
  }

  /** Reads a string in double quotes, on one line. Returns what is between them, with its escapes as written. */
  quoted(): string {
    const opening = this.position();
    this.expect('"', 'a text in double quotes');
    const start = this.#index;
    for (let escaped = false; ;) {
      const character = this.#text.charAt(this.#index++);
      if (character === '' || character === '\n') throw new UnrealFileError(opening, 'This quote is never closed.');
      if (character === '"' && !escaped) return this.#text.slice(start, this.#index - 1);
      escaped = character === '\\' && !escaped;
    }
  }

  /** Throws an error that says what was wanted here and what is there instead. */
  fail(wanted: string): never {
    const position = this.position();
    const found = this.#consume(/[^\n]{0,20}/y);
    throw new UnrealFileError(position, `Expected ${wanted}, but found ${found === '' ? 'nothing' : quote(found)}.`);
  }

  #consume(pattern: RegExp): string {
    pattern.lastIndex = this.#index;
    const match = pattern.exec(this.#text)?.[0] ?? '';
    this.#index += match.length;
    return match;
  }
}
