import { text } from '../validation/checks.js';
import type { AttributeName } from '../validation/register.js';
import { readAttribute, reviewThreshold, thresholdFields, type Crossing, type Threshold } from './attribute-wait.js';
import { createWait, type Wait } from './watching.js';

interface Input extends Threshold {
  readonly numerator: AttributeName;
  /** While it is 0 the last verdict stands, and a first verdict is false. */
  readonly denominator: AttributeName;
}

/**
 * Finishes when one attribute divided by another passes a comparison, at once if it already does. With `repeat` it
 * sends `attribute.ratioThreshold` at the start, and each time the verdict flips.
 */
export const waitAttributeChangeRatioThreshold: Wait<Input, Crossing, 'attribute.ratioThreshold'> =
  /* @__PURE__ */ createWait<Input, Crossing, 'attribute.ratioThreshold'>(
    'waitAttributeChangeRatioThreshold',
    { numerator: text, denominator: text, ...thresholdFields },
    ['numerator', 'denominator', 'comparison', 'value'],
    (task, asc) => {
      const { numerator, denominator } = task.input;
      const review = (): void => {
        const ratio =
          readAttribute(task, asc, 'numerator', numerator) / readAttribute(task, asc, 'denominator', denominator);
        if (Number.isFinite(ratio)) reviewThreshold(task, 'attribute.ratioThreshold', ratio);
        else reviewThreshold(task, 'attribute.ratioThreshold', 0, task.state ?? false);
      };
      task.on(asc, 'attribute.changed', ({ attribute }) => {
        if (attribute === numerator || attribute === denominator) review();
      });
      review();
    },
  );
