// A form is a pattern with holes, which both sides know. Of a value that fits one, only what is in the holes has to travel.
import type { NameTable } from './name-table.js';

/** How one direction of a connection uses its names. Only the server's messages teach new ones. */
export interface Naming {
  readonly table: NameTable;
  readonly learns: boolean;
}

/** A packed list, and how much of it has been read. */
interface Cursor {
  readonly packed: readonly unknown[];
  at: number;
}

/** Writes a value as the contents of its holes, and reads it back. `write` is only for a value that fits. */
export class Form {
  constructor(
    readonly fits: (value: unknown) => boolean,
    readonly write: (value: unknown, packed: unknown[], naming: Naming) => void,
    readonly read: (cursor: Cursor, naming: Naming) => unknown,
  ) {}
}

/** Looks like the values that fit it, with forms for its holes. */
export type Pattern =
  Form | null | boolean | number | string | readonly Pattern[] | { readonly [key: string]: Pattern };

function next(cursor: Cursor): unknown {
  if (cursor.at >= cursor.packed.length) throw new Error('A packed list is cut short.');
  return cursor.packed[cursor.at++];
}

/** A hole for any value. The value travels as it is, so nothing inside it can be taken for a packed form. */
export const any = new Form(
  (value) => value !== undefined,
  (value, packed) => packed.push(value),
  next,
);

/** A hole for a string that is likely to come again. It travels as a number once the server has sent it. */
export const name = new Form(
  (value) => typeof value === 'string',
  (value, packed, { table, learns }) => {
    const number = table.numberOf(value as string);
    if (number === undefined && learns) table.learn(value as string);
    packed.push(number ?? value);
  },
  (cursor, { table, learns }) => {
    const given = next(cursor);
    const text = typeof given === 'number' ? table.nameOf(given) : given;
    if (typeof text !== 'string') throw new Error('A name is neither text nor a number that the server has given out.');
    if (text === given && learns) table.learn(text);
    return text;
  },
);

function tupleForm(parts: readonly Form[]): Form {
  return new Form(
    (value) => Array.isArray(value) && value.length === parts.length && parts.every((part, at) => part.fits(value[at])),
    (value, packed, naming) => parts.forEach((part, at) => part.write((value as unknown[])[at], packed, naming)),
    (cursor, naming) => parts.map((part) => part.read(cursor, naming)),
  );
}

/** An object fits only with its keys in the same order, since a game could tell the difference. */
function objectForm(keys: readonly string[], parts: readonly Form[]): Form {
  type Fields = Record<string, unknown>;
  return new Form(
    (value) => {
      if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype)
        return false;
      let at = 0;
      for (const key in value) {
        const field = (value as Fields)[key];
        // MessagePack leaves these out too.
        if (field === undefined) continue;
        if (key !== keys[at] || !parts[at++]!.fits(field)) return false;
      }
      return at === keys.length;
    },
    (value, packed, naming) => parts.forEach((part, at) => part.write((value as Fields)[keys[at]!], packed, naming)),
    (cursor, naming) => {
      const fields: Fields = {};
      parts.forEach((part, at) => (fields[keys[at]!] = part.read(cursor, naming)));
      return fields;
    },
  );
}

function formOf(pattern: Pattern): Form {
  if (pattern instanceof Form) return pattern;
  if (Array.isArray(pattern)) return tupleForm(pattern.map(formOf));
  if (typeof pattern === 'object' && pattern !== null)
    return objectForm(Object.keys(pattern), Object.values(pattern).map(formOf));
  return new Form(
    (value) => Object.is(value, pattern),
    () => {},
    () => pattern,
  );
}

/**
 * Packs a list whose items are not numbers. An item that fits a pattern becomes that pattern's number and then the contents
 * of its holes. Any other item stays as it is.
 */
export class Packer {
  private readonly forms: readonly Form[];

  constructor(patterns: readonly Pattern[]) {
    this.forms = patterns.map(formOf);
  }

  /** Adds to the end of `packed`. */
  pack(items: readonly unknown[], naming: Naming, packed: unknown[] = []): unknown[] {
    for (const item of items) {
      const number = this.forms.findIndex((form) => form.fits(item));
      packed.push(number < 0 ? item : number);
      if (number >= 0) this.forms[number]!.write(item, packed, naming);
    }
    return packed;
  }

  /** Throws at what `pack` could not have written. What it finds in the holes is not checked. */
  unpack(packed: unknown, naming: Naming, from = 0): unknown[] {
    if (!Array.isArray(packed)) throw new Error('A packed list is not a list.');
    const items: unknown[] = [];
    for (const cursor: Cursor = { packed, at: from }; cursor.at < packed.length;) {
      const head = next(cursor);
      if (typeof head === 'number' && !this.forms[head]) throw new Error(`There is no form ${head}.`);
      items.push(typeof head === 'number' ? this.forms[head]!.read(cursor, naming) : head);
    }
    return items;
  }
}

/** A hole for a list of any length, which is packed by patterns of its own. */
export function listOf(...patterns: Pattern[]): Form {
  const packer = new Packer(patterns);
  return new Form(
    (value) => Array.isArray(value) && value.every((item) => typeof item !== 'number'),
    (value, packed, naming) => packed.push(packer.pack(value as unknown[], naming)),
    (cursor, naming) => packer.unpack(next(cursor), naming),
  );
}

/** The same for a list of names and values in turn. Each pattern is of one pair. */
export function pairsOf(...patterns: (readonly [Pattern, Pattern])[]): Form {
  const list = listOf(...patterns);
  return new Form(
    (value) => Array.isArray(value) && value.length % 2 === 0,
    (value, packed, naming) => {
      const [flat, pairs] = [value as unknown[], [] as unknown[]];
      for (let at = 0; at < flat.length; at += 2) pairs.push([flat[at], flat[at + 1]]);
      list.write(pairs, packed, naming);
    },
    (cursor, naming) => {
      const flat: unknown[] = [];
      for (const pair of list.read(cursor, naming) as unknown[][]) flat.push(pair[0], pair[1]);
      return flat;
    },
  );
}
