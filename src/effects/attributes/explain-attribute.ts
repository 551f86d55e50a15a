import type { AttributeExplanation } from '../../api/attribute-types.js';
import { describeTerm, type Attribute } from './attribute.js';
import { listTerms } from './terms.js';

export function explainAttribute(attribute: Attribute): AttributeExplanation {
  const { name, base, current } = attribute;
  const terms = listTerms(attribute.terms);
  const counted = new Set(attribute.counted(terms));
  const unclamped = attribute.valueAt(base);
  const bound = unclamped > attribute.max ? 'max' : unclamped < attribute.min ? 'min' : undefined;
  const from = bound && attribute[`${bound}From`];
  return {
    attribute: name,
    base,
    modifiers: terms.map((term) => ({ ...describeTerm(term), counted: counted.has(term) })),
    unclamped,
    clamp: bound && { bound, value: attribute[bound], ...(from && { attribute: from.name }) },
    current,
  };
}
