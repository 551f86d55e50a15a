import { didYouMean } from './suggest.js';

/**
 * Tests one value and returns the copy to keep, or throws. `owner` names the culprit (`Ability "fireball"`) and `path`
 * the field inside it ('' for the whole).
 */
export type Check<T = unknown> = (value: unknown, owner: string, path: string) => T;

/** A value as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'a list';
  return isObject(value) ? 'an object' : String(value);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fail(owner: string, problem: string): never {
  throw new Error(`${owner}: ${problem}`);
}

export function rule<T>(expected: string, passes: (value: never) => boolean): Check<T> {
  return (value, owner, path) =>
    passes(value as never)
      ? (value as T)
      : fail(owner, `${path || 'the argument'} must be ${expected}, not ${show(value)}.`);
}

export const anything: Check = (value) => value;
export const object: Check<Record<string, unknown>> = rule('an object', isObject);
export const list: Check<unknown[]> = rule('a list', Array.isArray);
export const flag: Check<boolean> = rule('true or false', (value) => typeof value === 'boolean');
export const callable: Check = rule('a function', (value) => typeof value === 'function');
export const text: Check<string> = rule('a non-empty string', (value) => typeof value === 'string' && value !== '');
export const finite: Check<number> = rule('a finite number', Number.isFinite);
export const positive: Check<number> = rule('a finite number above 0', (n: number) => Number.isFinite(n) && n > 0);
export const nonNegative: Check<number> = rule(
  'a finite number, 0 or more',
  (n: number) => Number.isFinite(n) && n >= 0,
);
export const count: Check<number> = rule('a whole number, 1 or more', (n: number) => Number.isInteger(n) && n > 0);

export function oneOf<T extends string>(...choices: T[]): Check<T> {
  return (value, owner, path) =>
    choices.includes(value as T)
      ? (value as T)
      : fail(
          owner,
          `${path} must be one of ${choices.map(show).join(', ')}, not ${show(value)}.${didYouMean(String(value), choices)}`,
        );
}

export function listOf<T>(item: Check<T>): Check<T[]> {
  return (value, owner, path) =>
    [...list(value, owner, path)].map((entry, index) => item(entry, owner, `${path}[${index}]`));
}

const inside = (path: string, key: string): string => (path ? `${path}.${key}` : key);

export function recordOf<T>(item: Check<T>): Check<Record<string, T>> {
  return (value, owner, path) => {
    // Every application with set-by-caller values comes here, and a spread is several times faster than `fromEntries`.
    const kept = { ...object(value, owner, path) };
    for (const key of Object.keys(kept)) kept[key] = item(kept[key], owner, inside(path, key));
    return kept as Record<string, T>;
  };
}

/** A longer list would bury the error. */
const FEW_OPTIONS = 10;

/** An object with no fields but these. An undefined field counts as absent. */
export function shape<T = Record<string, unknown>>(fields: Record<string, Check>, ...required: string[]): Check<T> {
  return (value, owner, path) => {
    const given = object(value, owner, path);
    const kept: Record<string, unknown> = {};
    for (const key of Object.keys(given)) {
      if (!Object.hasOwn(fields, key)) {
        const known = Object.keys(fields);
        const hint =
          didYouMean(key, known) || (known.length <= FEW_OPTIONS ? ` The options are: ${known.join(', ')}.` : '');
        fail(owner, `unknown option "${inside(path, key)}".${hint}`);
      }
      if (given[key] !== undefined) kept[key] = fields[key]!(given[key], owner, inside(path, key));
    }
    for (const key of required) if (kept[key] === undefined) fail(owner, `${inside(path, key)} is required.`);
    return kept as T;
  };
}

/**
 * For a function that the first release had without options. A game may pass it as a callback, and it then gets an index or an
 * event in their place. So only a plain object counts, which unlike for `isPlain` may come from another realm, such as an iframe.
 */
export const optionsIfPlain = (value: unknown): object =>
  isObject(value) && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null ? value : {};

/** Picks the check by the look of the value. */
export function either<T = unknown>(pick: (value: unknown) => Check): Check<T> {
  return (value, owner, path) => pick(value)(value, owner, path) as T;
}

/** The owner's name for errors in a definition, which may itself lack a good id. */
export function ownerName(noun: string, config: unknown): string {
  const id = text(object(config, noun, 'the definition')['id'], noun, 'id');
  return `${noun} "${id}"`;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
