import type { AttributeName } from '../validation/register.js';
import { describeTerm, type Attribute } from './attribute.js';
import type { HeldModifier } from './effect-types.js';

/** How an attribute's current value comes about. */
export interface AttributeExplanation {
  readonly attribute: AttributeName;
  readonly base: number;
  /** In the order in which they are combined. One that the attribute's filter drops is not `counted`. */
  readonly modifiers: readonly (HeldModifier & { readonly counted: boolean })[];
  /** What the formula gives, before hooks and clamps. */
  readonly unclamped: number;
  /** The bound that cut the value, if one did, and the attribute that it comes from. */
  readonly clamp:
    { readonly bound: 'min' | 'max'; readonly value: number; readonly attribute?: AttributeName } | undefined;
  readonly current: number;
}

export function explainAttribute(attribute: Attribute): AttributeExplanation {
  const { name, base, current, terms } = attribute;
  const counted = attribute.counted();
  const unclamped = attribute.valueAt(base);
  const bound = unclamped > attribute.max ? 'max' : unclamped < attribute.min ? 'min' : undefined;
  const from = bound && attribute[`${bound}From`];
  return {
    attribute: name,
    base,
    modifiers: terms.map((term) => ({ ...describeTerm(term), counted: counted.includes(term) })),
    unclamped,
    clamp: bound && { bound, value: attribute[bound], ...(from && { attribute: from.name }) },
    current,
  };
}
