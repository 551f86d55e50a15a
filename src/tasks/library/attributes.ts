import type { AscEventOf } from '../../api/asc-events.js';
import type { Asc } from '../../api/asc-types.js';
import { ascStateOf } from '../../asc/asc-api.js';
import { attributeOf } from '../../effects/attributes/attribute.js';
import { meetsRequirements, tagRequirements, tagsIn, type TagRequirements } from '../../tags/tag-query.js';
import { fail, finite, oneOf, text } from '../../validation/checks.js';
import type { AttributeName } from '../../validation/register.js';
import type { TaskRun } from '../task-run.js';
import { checkTags, createWait, flips, report, type Wait, type WaitRun } from './create-wait.js';

const comparisons = {
  greaterThan: (a: number, b: number): boolean => a > b,
  greaterThanOrEqualTo: (a: number, b: number): boolean => a >= b,
  lessThan: (a: number, b: number): boolean => a < b,
  lessThanOrEqualTo: (a: number, b: number): boolean => a <= b,
  exactlyEqualTo: (a: number, b: number): boolean => a === b,
  notEqualTo: (a: number, b: number): boolean => a !== b,
};

/** A test of a number: `{ comparison: 'lessThan', value: 30 }`. */
interface Threshold {
  readonly comparison: keyof typeof comparisons;
  readonly value: number;
}

/** Whether the comparison holds, and the number that was compared. */
interface Crossing {
  readonly matches: boolean;
  readonly value: number;
}

const thresholdFields = {
  comparison: /* @__PURE__ */ oneOf(.../* @__PURE__ */ Object.keys(comparisons)),
  value: finite,
};

function passes(number: number, { comparison, value }: Threshold): boolean {
  return comparisons[comparison](number, value);
}

/** The current value of the attribute that a field of the input names. Throws if the ASC has none. */
function readAttribute(task: Pick<TaskRun, 'activation' | 'label'>, asc: Asc, field: string, name: string): number {
  const host = task.activation.world.stateOf(asc, task.label, 'input.asc');
  return attributeOf(host, name, { label: `${task.label}, input.${field}` }).current;
}

/** With `repeat` it reports the first verdict and each flip. Without, only a verdict that passes. */
function reviewThreshold(
  task: WaitRun<Threshold, Crossing>,
  type: string,
  value: number,
  matches: boolean = passes(value, task.input),
): void {
  if (flips(task, matches) && (matches || task.input.repeat)) report(task, type, { matches, value });
}

interface ChangeInput extends Partial<Threshold> {
  readonly attribute: AttributeName;
  /** The ASC that causes the change must meet these. A change without a source counts as one with no tags. */
  readonly sourceRequirements?: TagRequirements;
}

type Change = Omit<AscEventOf<'attribute.changed'>, 'type'>;

const noTags = { has: (): boolean => false };

/**
 * Finishes at the next change of an attribute's current value; given `comparison` and `value`, at the next to a value
 * that passes. With `repeat` it sends `attribute.changed` for each.
 *
 * @example
 * invoke: { src: 'waitAttributeChange', input: { attribute: 'health' }, onDone: 'woken' },
 */
export const waitAttributeChange: Wait<ChangeInput, Change, 'attribute.changed'> = /* @__PURE__ */ createWait<
  ChangeInput,
  Change,
  'attribute.changed'
>(
  'waitAttributeChange',
  { attribute: text, sourceRequirements: tagRequirements, ...thresholdFields },
  ['attribute'],
  (task, asc) => {
    const { attribute, comparison, value, sourceRequirements } = task.input;
    if ((comparison === undefined) !== (value === undefined))
      fail(task.label, 'input.comparison and input.value go together.');
    readAttribute(task, asc, 'attribute', attribute);
    checkTags(task, 'sourceRequirements', tagsIn(sourceRequirements));
    task.on(asc, 'attribute.changed', ({ type, ...change }) => {
      if (change.attribute !== attribute || (comparison && !passes(change.to, { comparison, value: value! }))) return;
      if (!sourceRequirements || meetsRequirements(ascStateOf(change.source)?.tags ?? noTags, sourceRequirements))
        report(task, type, change);
    });
  },
);

interface ThresholdInput extends Threshold {
  readonly attribute: AttributeName;
}

/**
 * Finishes when an attribute passes a comparison, at once if it already does. With `repeat` it sends
 * `attribute.threshold` at the start, and each time the verdict flips.
 *
 * @example
 * invoke: {
 *   src: 'waitAttributeChangeThreshold',
 *   input: { attribute: 'mana', comparison: 'lessThan', value: 10 },
 *   onDone: 'exhausted',
 * },
 */
export const waitAttributeChangeThreshold: Wait<ThresholdInput, Crossing, 'attribute.threshold'> =
  /* @__PURE__ */ createWait<ThresholdInput, Crossing, 'attribute.threshold'>(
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

interface RatioInput extends Threshold {
  readonly numerator: AttributeName;
  /** While it is 0 the last verdict stands, and a first verdict is false. */
  readonly denominator: AttributeName;
}

/**
 * Finishes when one attribute divided by another passes a comparison, at once if it already does. With `repeat` it
 * sends `attribute.ratioThreshold` at the start, and each time the verdict flips.
 *
 * @example
 * invoke: {
 *   src: 'waitAttributeChangeRatioThreshold',
 *   input: { numerator: 'health', denominator: 'maxHealth', comparison: 'lessThan', value: 0.3 },
 *   onDone: 'enraged',
 * },
 */
export const waitAttributeChangeRatioThreshold: Wait<RatioInput, Crossing, 'attribute.ratioThreshold'> =
  /* @__PURE__ */ createWait<RatioInput, Crossing, 'attribute.ratioThreshold'>(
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
