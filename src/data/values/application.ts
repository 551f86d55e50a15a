import type { EffectOptions } from '../../api/effect-types.js';
import { recordOf, type Field } from '../reading/description.js';
import { count, finite, flag, jsonObject, oneAsc, tags } from './basics.js';

/** The particulars of an effect's application, which actions and tasks share. */
export const applicationFields = {
  level: [finite, "Default: the ability's level."],
  setByCaller: [recordOf(finite), "Numbers that the effect's formulas read as caller.name."],
  data: [jsonObject, 'Goes with the hit to hooks, events and cues.'],
  stacks: [count, 'How many stacks it gives. Default 1.'],
  tags: [tags, "Added to the effect's own tags."],
  grantedTags: [tags, 'Added to the tags that a lasting effect grants.'],
  cueParameters: [jsonObject, 'Passed to its cues.'],
  skipMissingAttributes: [flag, 'Skips what needs an attribute that the target lacks, which is otherwise an error.'],
} as const satisfies Record<Exclude<keyof EffectOptions, 'source'>, Field>;

export const sourceField = [oneAsc, 'Who causes it. Default: source.'] as const;
