import { isObject } from '../../validation/checks.js';
import type { Scope } from '../formulas/scope.js';

export type Getter<T = unknown> = (scope: Scope) => T;

/** Stands in what has been read for a value that is worked out during play. */
export class Later {
  constructor(readonly get: Getter) {}
}

/** What fills in each `Later` inside a value. Undefined if it has none. Parts without one are shared, and not copied. */
export function fillerOf(value: unknown): Getter | undefined {
  if (value instanceof Later) return value.get;
  if (!Array.isArray(value) && !isObject(value)) return undefined;
  const holes = Object.entries(value).flatMap(([key, inner]) => {
    const get = fillerOf(inner);
    return get ? { key, get } : [];
  });
  if (holes.length === 0) return undefined;
  return (scope) => {
    const filled = (Array.isArray(value) ? [...value] : { ...value }) as Record<string, unknown>;
    for (const { key, get } of holes) filled[key] = get(scope);
    return filled;
  };
}

export const getterOf = <T>(value: unknown): Getter<T> => (fillerOf(value) ?? (() => value)) as Getter<T>;
