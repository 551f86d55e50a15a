import type { TagRelationship, TagResponse } from '../../api/definition-types.js';
import { bindResponses } from '../../asc/grants/tag-responses.js';
import type { AscState, ResponseRow } from '../../asc/state/asc-state.js';
import { blockDirectly } from '../../asc/state/blocks.js';
import { relationshipRows } from '../../asc/state/bound-tags.js';
import { countTag } from '../../effects/announcer.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { nothing } from '../../kernel/lists.js';
import type { Tag } from '../../tags/tag-table.js';
import type { TagName } from '../../validation/register.js';
import type { TagSettings } from '../save/save-format.js';
import type { Patch } from './patch.js';

/**
 * Works out what an ASC holds and is set up with by tag, under today's names: loose tags, direct blocks, input tags, and its two
 * tables. Returns what puts that in place, for an ASC that has none of it.
 */
export function fitTagSettings(
  patch: Patch,
  asc: AscState,
  saved: TagSettings,
  effectOf: (id: string) => EffectRules,
): () => void {
  const counted = <Rest extends number[]>(
    rows: readonly (readonly [string, ...Rest])[] = [],
  ): (readonly [Tag, ...Rest])[] =>
    rows.length === 0
      ? []
      : rows.flatMap(([name, ...rest]) => patch.tags(asc, [name]).map((tag) => [tag, ...rest] as const));
  const [loose, blocked] = [counted(saved.looseTags), counted(saved.blockedTags)];
  const tagSet = (names: readonly string[]): Set<Tag> => new Set(patch.tags(asc, names));
  const { inputTags, tagRelationships, tagResponses = [] } = saved;
  const input = inputTags && {
    held: tagSet(inputTags.held),
    pressed: tagSet(inputTags.pressed),
    released: tagSet(inputTags.released),
    buffers: saved.inputTagBuffers && new Map(counted(saved.inputTagBuffers)),
  };
  const relationships =
    tagRelationships && fitRelationships(patch, asc, relationshipRows(tagRelationships, asc.label, 'tagRelationships'));
  const responses = tagResponses.flatMap(({ handle, effect, opposingEffect, ...names }) => {
    if (patch.tags(asc, Object.values(names)).length < Object.values(names).length) return [];
    const bind = (): ResponseRow[] =>
      bindResponses(asc, [
        {
          ...names,
          effect: effectOf(effect),
          opposingEffect: opposingEffect && effectOf(opposingEffect),
        } as TagResponse,
      ]);
    return (patch.attempt(asc, 'effect', effect, bind) ?? []).map((row) => ({ ...row, handle }));
  });
  return () => {
    for (const [tag, count, replicated] of loose) {
      // Two old names may lead to one tag.
      const held = asc.looseTags?.get(tag) ?? { count: 0, replicated: 0 };
      (asc.looseTags ??= new Map()).set(tag, {
        count: held.count + count,
        replicated: held.replicated + Math.min(count, replicated),
      });
      countTag(asc, tag, count);
    }
    for (const [tag, count] of blocked) blockDirectly(asc, [tag], count);
    asc.relationships = relationships ?? nothing;
    asc.responses = responses.length > 0 ? responses : nothing;
    asc.inputTags = input;
    if (input) asc.world.inputRequests.add(asc);
  };
}

/** A table of tag relationships with today's names. A row whose own tag was dropped goes. */
function fitRelationships(patch: Patch, asc: AscState, rows: readonly TagRelationship[]): TagRelationship[] {
  const fit = (names: readonly string[]): TagName[] => patch.tagNames(asc, names);
  return rows.flatMap(({ tag, ...lists }) =>
    fit([tag]).map(
      (own) =>
        ({
          tag: own,
          ...Object.fromEntries(Object.entries(lists).map(([name, tags]) => [name, fit(tags)])),
        }) as TagRelationship,
    ),
  );
}
