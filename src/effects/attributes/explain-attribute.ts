import type { AttributeExplanation } from '../../api/attribute-types.js';
import { describeTerm, type Attribute } from './attribute.js';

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
