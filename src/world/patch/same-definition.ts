import { StateMachine } from 'xstate';
import { isDefinition, type Definition } from '../../validation/definition.js';
import { madeFrom } from '../../validation/made-from.js';
import { definitionKey } from '../definitions.js';
import { derivedParts } from './patch.js';

/** Worked out from the other fields. */
const derived = new Set(['lifecycle', 'idle', 'toJSON', 'granting', 'parts']);

/** Whether two values are the same data. Functions written as code must be the very same, since nothing shows what they have captured. */
export function same(a: unknown, b: unknown, compared: Map<unknown, unknown> = new Map()): boolean {
  if (Object.is(a, b) || (compared.has(a) && compared.get(a) === b)) return true;
  if (madeFrom(a) && madeFrom(b)) return same(madeFrom(a), madeFrom(b), compared.set(a, b));
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (isDefinition(a) || isDefinition(b))
    return isDefinition(a) && isDefinition(b) && definitionKey(a) === definitionKey(b);
  compared.set(a, b);
  if (a instanceof StateMachine && b instanceof StateMachine)
    return same([a.config, a.implementations], [b.config, b.implementations], compared);
  if (a instanceof Map && b instanceof Map) return same([...a], [...b], compared);
  const prototype: unknown = Object.getPrototypeOf(a);
  if (prototype !== Object.getPrototypeOf(b) || (prototype !== Object.prototype && prototype !== Array.prototype))
    return false;
  return Object.keys({ ...a, ...b }).every((key) => same(a[key as never], b[key as never], compared));
}

/** Whether a definition says just what another does. The effects that an ability's cost, cooldown and charges make count as its own. */
export function sameDefinition(a: Definition, b: Definition): boolean {
  const own = (definition: Definition): unknown[] =>
    [definition, ...derivedParts(definition)].map((each) =>
      Object.fromEntries(Object.entries(each).filter(([key]) => !derived.has(key))),
    );
  return a === b || same(own(a), own(b));
}
