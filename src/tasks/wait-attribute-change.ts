import { ascStateOf } from '../asc/asc-api.js';
import type { AscEventOf } from '../asc/asc-events.js';
import { meetsRequirements, tagRequirements, tagsIn, type TagRequirements } from '../tags/tag-query.js';
import { fail, text } from '../validation/checks.js';
import type { AttributeName } from '../validation/register.js';
import { passes, readAttribute, thresholdFields, type Threshold } from './attribute-wait.js';
import { checkTags, createWait, report, type Wait } from './watching.js';

interface Input extends Partial<Threshold> {
  readonly attribute: AttributeName;
  /** The ASC that causes the change must meet these. A change without a source counts as one with no tags. */
  readonly sourceRequirements?: TagRequirements;
}

type Change = Omit<AscEventOf<'attribute.changed'>, 'type'>;

const noTags = { has: (): boolean => false };

/**
 * Finishes at the next change of an attribute's current value; given `comparison` and `value`, at the next to a value
 * that passes. With `repeat` it sends `attribute.changed` for each.
 */
export const waitAttributeChange: Wait<Input, Change, 'attribute.changed'> = /* @__PURE__ */ createWait<
  Input,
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
