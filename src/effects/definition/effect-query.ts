import type { EffectEventFields } from '../../api/effect-events.js';
import type { EffectQuery, Immunity } from '../../api/effect-types.js';
import { tagSetOf } from '../../tags/tag-container.js';
import { matchesQuery, tagQuery, tagsIn, type TagQuery } from '../../tags/tag-query.js';
import { tagNames } from '../../tags/tag-table.js';
import { either, flag, object, shape, text, type Check } from '../../validation/checks.js';
import { definitionOf } from '../../validation/definition.js';
import type { EffectWorld } from '../effect-host.js';
import type { EffectRules } from './effect-rules.js';

const tagTest = either((value) => (Array.isArray(value) ? tagNames : tagQuery));

const queryFields = {
  effect: either((value) => (typeof value === 'string' ? text : definitionOf('effect'))),
  tags: tagTest,
  grantedTags: tagTest,
  sourceTags: tagTest,
  source: either((value) => (typeof value === 'string' ? text : object)),
  attribute: text,
};

export const effectQuery: Check<EffectQuery> = shape(queryFields);
export const immunity: Check<Immunity> = shape({ ...queryFields, consume: flag });

export function tagsInEffectQuery({ tags, grantedTags, sourceTags }: EffectQuery): string[] {
  return [tags, grantedTags, sourceTags].flatMap(tagsIn);
}

export function matchesEffect(world: EffectWorld, query: EffectQuery, fields: EffectEventFields): boolean {
  const passes = (test: readonly string[] | TagQuery | undefined, held: readonly string[]): boolean =>
    !test || matchesQuery(tagSetOf(world.tags, held), Array.isArray(test) ? { any: test } : (test as TagQuery));
  const { effect, source, attribute } = query;
  return (
    (!effect ||
      (typeof effect === 'string'
        ? effect === fields.effect.id
        : world.current(effect) === world.current(fields.effect))) &&
    (!source || source === fields.source || source === fields.source?.id) &&
    (!attribute || (fields.effect as EffectRules).modifiers.some((modifier) => modifier.attribute === attribute)) &&
    passes(query.tags, fields.tags) &&
    passes(query.grantedTags, fields.grantedTags) &&
    passes(query.sourceTags, fields.sourceTags)
  );
}
