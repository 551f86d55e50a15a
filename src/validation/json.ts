import { fail, show, type Check } from './checks.js';
import { isDefinition } from './definition.js';

/** What survives `JSON.stringify`. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json | undefined };

/** Deeper data could overflow the stack of whatever saves, sends or copies it later. */
const MAX_DEPTH = 512;

export function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Array.isArray(value);
}

function copyJson(value: unknown, owner: string, path: string, parents: object[]): Json {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  // Adding 0 turns -0, which JSON cannot tell from 0, into 0.
  if (typeof value === 'number' && Number.isFinite(value)) return value + 0;
  const isNested = typeof value === 'object';
  if (!isNested || !isPlain(value) || parents.includes(value)) {
    const kind = !isNested ? show(value) : isPlain(value) ? 'circular' : `a ${value.constructor?.name}`;
    return fail(owner, `${path} is ${kind}, which JSON cannot hold.`);
  }
  if (parents.length >= MAX_DEPTH) fail(owner, `${path.slice(0, 40)}… is nested more than ${MAX_DEPTH} deep.`);
  const inner = [...parents, value];
  if (Array.isArray(value))
    return Array.from(value, (item, index) => copyJson(item, owner, `${path}[${index}]`, inner));
  const copy: Record<string, Json> = {};
  for (const key of Object.keys(value)) {
    const item = (value as Record<string, unknown>)[key];
    if (item === undefined) continue;
    const copied = copyJson(item, owner, `${path}.${key}`, inner);
    // Assigning this one name would set the copy's prototype.
    if (key !== '__proto__') copy[key] = copied;
    else Object.defineProperty(copy, key, { value: copied, enumerable: true, writable: true, configurable: true });
  }
  return copy;
}

/** Passes only what JSON holds without loss, and copies it. Undefined fields are left out. */
export const json: Check<Json> = (value, owner, path) => copyJson(value, owner, path, []);

function freezeDeeply(value: Json | undefined): Json | undefined {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(freezeDeeply);
  return value;
}

/** Like `json`, for a copy that many will read and none may change. */
export const frozenJson: Check = (...given) => freezeDeeply(json(...given));

export const hasHiddenField = (value: object, key: string): boolean =>
  key in value && Object.getOwnPropertyDescriptor(value, key)?.enumerable === false;

/** Definitions and actor logic are known by identity. A copy of a curve or a targeter would lack its hidden field. */
export const isShared = (value: object): boolean =>
  !isPlain(value) ||
  ('mentionedTags' in value && isDefinition(value)) ||
  'getInitialSnapshot' in value ||
  hasHiddenField(value, 'at') ||
  hasHiddenField(value, 'definition');

/** Copies plain objects, lists, maps and sets to any depth. Instances of other classes are shared, as is what the library made. */
export function deepCopy<T>(value: T, copies: Map<unknown, unknown> = new Map()): T {
  if (typeof value !== 'object' || value === null) return value;
  if (copies.has(value)) return copies.get(value) as T;
  const empty = value instanceof Map ? new Map() : value instanceof Set ? new Set() : Array.isArray(value) && [];
  if (!empty && isShared(value)) return value;
  const copy = empty || { ...value };
  copies.set(value, copy);
  if (copy instanceof Map)
    for (const [key, item] of value as unknown as Map<unknown, unknown>) copy.set(key, deepCopy(item, copies));
  else if (copy instanceof Set) for (const item of value as unknown as Set<unknown>) copy.add(deepCopy(item, copies));
  else for (const key of Object.keys(value) as (keyof T)[]) (copy as T)[key] = deepCopy(value[key], copies);
  return copy as T;
}
