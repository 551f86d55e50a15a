import { text } from '../validation/checks.js';
import type { AttributeName } from '../validation/register.js';
import { readAttribute, reviewThreshold, thresholdFields, type Crossing, type Threshold } from './attribute-wait.js';
import { createWait, type Wait } from './watching.js';

interface Input extends Threshold {
  readonly attribute: AttributeName;
}

/**
 * Finishes when an attribute passes a comparison, at once if it already does. With `repeat` it sends
 * `attribute.threshold` at the start, and each time the verdict flips.
 */
export const waitAttributeChangeThreshold: Wait<Input, Crossing, 'attribute.threshold'> = /* @__PURE__ */ createWait<
  Input,
  Crossing,
  'attribute.threshold'
>(
  'waitAttributeChangeThreshold',
  { attribute: text, ...thresholdFields },
  ['attribute', 'comparison', 'value'],
  (task, asc) => {
    const { attribute } = task.input;
    task.on(asc, 'attribute.changed', (change) => {
      if (change.attribute === attribute) reviewThreshold(task, 'attribute.threshold', change.to);
    });
    reviewThreshold(task, 'attribute.threshold', readAttribute(task, asc, 'attribute', attribute));
  },
);
