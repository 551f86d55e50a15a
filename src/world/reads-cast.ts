// A cast's tags go into specs and saves only in a world that has a use for them.
import { isObject } from '../validation/checks.js';
import type { Definition } from '../validation/definition.js';
import { madeFrom } from '../validation/made-from.js';

const answers = new WeakMap<Definition, boolean>();

function search(value: unknown, inData: boolean, seen: Set<unknown>): boolean {
  if (typeof value === 'string') return inData && /hasTag[^,]*cast\b/.test(value);
  if (Object(value) !== value || seen.has(value)) return false;
  seen.add(value);
  if (typeof value === 'function') return search(madeFrom(value), true, seen);
  if (isObject(value) && 'implementations' in value)
    return search([value['config'], value['implementations']], inData, seen);
  // An attribute set keeps its attributes, and so their hooks, in a Map.
  if (value instanceof Map) return search([...value.values()], inData, seen);
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isPlain && Object.values(value as object).some((field) => search(field, inData, seen));
}

/** Whether a definition, or one that it holds, has a formula with `hasTag(cast, …)`. */
export function readsCast(definition: Definition): boolean {
  // An ability's `idle` is a snapshot, and its `lifecycle` repeats its `machine`.
  if (!answers.has(definition))
    answers.set(definition, search({ ...definition, idle: undefined, lifecycle: undefined }, false, new Set()));
  return answers.get(definition)!;
}
