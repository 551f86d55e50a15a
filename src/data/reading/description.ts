// A description says what may stand at a place in a file. From the one description come the TypeScript type of that data,
// the reading of it, which reports every mistake and goes on, and its JSON Schema.
import { anything, isObject, list, object, shape, type Check } from '../../validation/checks.js';
import type { Json } from '../../validation/json.js';
import type { Cursor, Setting } from './cursor.js';
import { fillerOf, Later } from './later.js';
import { readFormula } from './read-formula.js';

export type Schema = Readonly<Record<string, unknown>>;

/** What a schema is written with: the definitions that have a name, and whether formulas may stand here. */
export interface SchemaWriter {
  readonly definitions: Record<string, Schema>;
  readonly live: boolean;
}

export interface Description<Data = unknown> {
  /** Returns what the library's `define…` functions take. After a mistake, the result is not to be used. */
  readonly read: (value: unknown, at: Cursor) => unknown;
  readonly schema: (writer: SchemaWriter) => Schema;
  /** Whether `read` deals with a live formula itself. Otherwise the formula's result is passed on as it is. */
  readonly takesFormulas?: boolean;
  /** Never there: it only carries the type. */
  readonly data?: Data;
}

export type DataOf<D> = D extends Description<infer Data> ? Data : never;

/** A field, with the sentence that an editor shows for it. */
export type Field = readonly [Description, about: string];
export type Fields = Readonly<Record<string, Field>>;

type Flat<T> = { [Key in keyof T]: T[Key] } & {};
export type DataOfFields<F extends Fields, Required extends keyof F> = Flat<
  { readonly [Key in Required]: DataOf<F[Key][0]> } & {
    readonly [Key in Exclude<keyof F, Required>]?: DataOf<F[Key][0]>;
  }
>;

/** The same data, with a formula allowed in place of any part. */
export type Live<Data> = `=${string}` | (Json extends Data ? Data : LiveParts<Data>);
type LiveParts<Data> = Data extends object ? { [Key in keyof Data]: Live<Data[Key]> } : Data;

export function read(description: Description, value: unknown, at: Cursor): unknown {
  if (!at.setting.live || description.takesFormulas || typeof value !== 'string' || !value.startsWith('='))
    return description.read(value, at);
  const formula = readFormula(value, at);
  return formula && new Later(formula.evaluate);
}

export function schemaOf(description: Description, writer: SchemaWriter): Schema {
  const schema = description.schema(writer);
  return writer.live ? { anyOf: [schema, { $ref: '#/definitions/liveFormula' }] } : schema;
}

/** A value that one of the library's checks judges whole. */
export const leaf = <Data>(check: Check<Data>, schema: Schema): Description<Data> => ({
  read: (value, at) => at.check(check, value),
  schema: () => schema,
});

export const listOf = <Data>(item: Description<Data>): Description<readonly Data[]> => ({
  read: (value, at) => at.check(list, value)?.map((each, index) => read(item, each, at.into(index))),
  schema: (writer) => ({ type: 'array', items: schemaOf(item, writer) }),
});

/** An object whose keys are the game's own. `checkKey` reports a bad one. */
export const recordOf = <Data>(
  item: Description<Data>,
  checkKey?: (key: string, at: Cursor) => unknown,
): Description<Readonly<Record<string, Data>>> => ({
  read: (value, at) =>
    Object.fromEntries(
      Object.entries(at.check(object, value) ?? {}).map(([key, each]) => {
        checkKey?.(key, at.into(key));
        return [key, read(item, each, at.into(key))];
      }),
    ),
  schema: (writer) => ({ type: 'object', additionalProperties: schemaOf(item, writer) }),
});

/** An object with no fields but these. */
export function fields<const F extends Fields, Required extends keyof F & string = never>(
  all: F,
  ...required: Required[]
): Description<DataOfFields<F, Required>> {
  const names = Object.fromEntries(Object.keys(all).map((name) => [name, anything]));
  return {
    read(value, at) {
      const given = at.check(object, value);
      if (!given) return undefined;
      const { owner } = at.setting;
      const kept: Record<string, unknown> = {};
      for (const [key, each] of Object.entries(given)) {
        if (Object.hasOwn(all, key)) kept[key] = read(all[key]![0], each, at.into(key));
        else at.into(key).attempt(() => shape(names)({ [key]: each }, owner, at.label), true);
      }
      for (const key of required) if (!Object.hasOwn(given, key)) at.into(key).mistake('is required.');
      return kept;
    },
    schema: (writer) => ({
      type: 'object',
      properties: Object.fromEntries(
        Object.entries(all).map(([name, [each, about]]) => [name, documented(schemaOf(each, writer), about)]),
      ),
      ...(required.length > 0 && { required }),
      additionalProperties: false,
    }),
  };
}

/** In the draft that editors read, whatever stands beside a `$ref` is ignored. */
export const documented = (schema: Schema, description: string): Schema =>
  '$ref' in schema ? { description, allOf: [schema] } : { ...schema, description };

/** One of several forms. `pick` chooses by the look of the value, so that its mistakes are those of the form that was meant. */
export function either<const Forms extends Readonly<Record<string, Description>>>(
  forms: Forms,
  pick: (value: unknown) => keyof Forms,
): Description<DataOf<Forms[keyof Forms]>> {
  return {
    read: (value, at) => forms[pick(value)]!.read(value, at),
    schema: (writer) => ({ anyOf: Object.values(forms).map((form) => form.schema(writer)) }),
  };
}

export const oneOrMany = <Data>(one: Description<Data>): Description<Data | readonly Data[]> => ({
  ...either({ one, many: listOf(one) }, (value) => (Array.isArray(value) ? 'many' : 'one')),
  takesFormulas: one.takesFormulas,
});

/** Goes on with what was read without a mistake: at once, or during play if it holds a formula. A throw is a mistake. */
export function andThen<Data, Read = never>(
  description: Description<Data>,
  next: (value: Read, at: Cursor) => unknown,
): Description<Data> {
  return {
    ...description,
    read(value, at) {
      const [sound, result] = at.trial(() => description.read(value, at));
      if (!sound) return undefined;
      const fill = at.setting.live && fillerOf(result);
      return fill ? new Later((scope) => next(fill(scope) as Read, at)) : at.attempt(() => next(result as Read, at));
    },
  };
}

/** Also passes it through one of the library's checks, which compares its parts. */
export const checkedBy = <Data>(description: Description<Data>, check: Check): Description<Data> =>
  andThen(description, (value, at) => check(value, at.setting.owner, at.label));

/** Reads it in another setting. */
export const within = <Data>(setting: Partial<Setting>, description: Description<Data>): Description<Data> => ({
  ...description,
  read: (value, at) => description.read(value, at.with(setting)),
});

/** Lets a formula that starts with `=` stand for any part of it. */
export const live = <Data>(description: Description<Data>): Description<Live<Data>> => ({
  read: (value, at) => read(description, value, at.with({ live: true })),
  schema: (writer) => schemaOf(description, { ...writer, live: true }),
});

/** Adds to the schema a rule that a `define…` function enforces. */
export const withSchema = <Data>(description: Description<Data>, more: Schema): Description<Data> => ({
  ...description,
  schema: (writer) => ({ ...description.schema(writer), ...more }),
});

/** Stands once in the schema, under this name. It is given by a function, so that it may hold itself. */
export function named<Data>(name: string, describe: () => Description<Data>): Description<Data> {
  let described: Description<Data> | undefined;
  return {
    read: (value, at) => (described ??= describe()).read(value, at),
    schema(writer) {
      const key = writer.live ? `${name}.live` : name;
      if (!(key in writer.definitions)) {
        writer.definitions[key] = {};
        writer.definitions[key] = describe().schema(writer);
      }
      return { $ref: `#/definitions/${key}` };
    },
  };
}

export const has = (value: unknown, key: string): boolean => isObject(value) && Object.hasOwn(value, key);
