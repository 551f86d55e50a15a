// Tests of tags, of effects and of targets.
import type { EffectQuery } from '../../api/effect-types.js';
import type { TargetFilter } from '../../api/targeting-types.js';
import { tagQuery as checkTagQuery, type TagQuery, type TagRequirements } from '../../tags/tag-query.js';
import {
  checkedBy,
  either,
  fields,
  listOf,
  named,
  withSchema,
  type Description,
  type Field,
} from '../reading/description.js';
import { attribute, flag, oneAsc, oneOf, tag, tags } from './basics.js';
import { effectId } from './references.js';

export const tagQuery: Description<TagQuery> = named('tagQuery', () => {
  const terms = listOf(either({ tag, tagQuery }, (value) => (typeof value === 'string' ? 'tag' : 'tagQuery')));
  const query = fields({
    any: [terms, 'At least one of these tags or queries.'],
    all: [terms, 'Every one of these tags or queries.'],
    none: [terms, 'Not one of these tags or queries.'],
    exact: [flag, 'Whether A.B stops counting as A, for the tags at this level. Default false.'],
  } satisfies Record<keyof TagQuery, Field>);
  const anyOf = ['any', 'all', 'none'].map((name) => ({ type: 'object', required: [name] }));
  return withSchema(checkedBy(query, checkTagQuery), { anyOf });
});

const requirementFields = {
  require: [tags, 'Tags that must all be held.'],
  ignore: [tags, 'Tags of which none may be held.'],
  query: [tagQuery, 'A query that must pass.'],
} as const satisfies Record<keyof TagRequirements, Field>;

export const requirements: Description<TagRequirements> = named('requirements', () => fields(requirementFields));

export const tagTest = either({ tags, tagQuery }, (value) => (Array.isArray(value) ? 'tags' : 'tagQuery'));

export const queryFields = {
  effect: [effectId, "An effect's id."],
  tags: [tagTest, "The effect's own tags. A list means any of them."],
  grantedTags: [tagTest, 'The tags that it grants. A list means any of them.'],
  sourceTags: [tagTest, "Its source's tags. A list means any of them."],
  source: [oneAsc, "Its source: an ASC's id, or in an action a formula such as =source."],
  attribute: [attribute, 'An attribute that one of its modifiers changes.'],
} as const satisfies Record<keyof EffectQuery, Field>;

export const effectQuery = named('effectQuery', () => fields(queryFields));

export const targetFilter: Description<TargetFilter> = named('targetFilter', () =>
  fields({
    relation: [oneOf('ally', 'enemy'), 'To the caster, by team. Default: either.'],
    self: [oneOf('notSelf', 'any', 'onlySelf'), 'Whether the caster counts. Default notSelf.'],
    ...requirementFields,
    invert: [flag, 'Takes exactly those that the rest would leave out.'],
  } satisfies Record<keyof TargetFilter, Field>),
);
