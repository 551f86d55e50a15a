import type { Timer } from '../../kernel/timer.js';
import type { Tag } from '../../tags/tag-table.js';
import { json } from '../../validation/json.js';
import type { Deadline } from './save-format.js';

/** A record without the fields that are undefined or false. */
export function lean<T extends object>(fields: {
  [Key in keyof T]: T[Key] | (undefined extends T[Key] ? false : never);
}): T {
  const record: Record<string, unknown> = {};
  for (const key in fields) {
    const value: unknown = fields[key];
    // JSON has no -0.
    if (value !== undefined && value !== false) record[key] = value === 0 ? 0 : value;
  }
  return record as T;
}

/** A list, or undefined for an empty one. */
export function some<T, Saved = T>(
  items: Iterable<T> | undefined,
  save = (item: T) => item as unknown as Saved,
): Saved[] | undefined {
  if (items === undefined) return undefined;
  if (Array.isArray(items)) return items.length > 0 ? (items as T[]).map((item) => save(item)) : undefined;
  let list: Saved[] | undefined;
  for (const item of items) (list ??= []).push(save(item));
  return list;
}

/** A copy of data that is known to be JSON. */
export const copy = <T>(data: T): T => data && (json(data, 'save', 'a value') as T);
export const nameOf = ({ name }: Tag): string => name;
export const deadlineOf = ({ exact, order }: Timer<never> | Timer): Deadline => [exact, order];
