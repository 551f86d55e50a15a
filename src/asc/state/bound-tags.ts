import type { TagRelationship } from '../../api/definition-types.js';
import { nothing } from '../../kernel/lists.js';
import { isUnder, tagName, tagNames, type Tag } from '../../tags/tag-table.js';
import { listOf, shape, type Check } from '../../validation/checks.js';
import { tagListNames, type AbilityRules } from './ability-rules.js';
import type { AscState } from './asc-state.js';

/** An ability's tag lists as one world's tags, with what a relationship table adds. */
export type BoundTags = Readonly<Record<(typeof tagListNames)[number] | 'cooldown', readonly Tag[]>> & {
  /** Whether it has any required or blocked tags. */
  readonly hasRequirements: boolean;
  /** Whether any of them is about an event's instigator or target. */
  readonly asksOfParties: boolean;
};

export const relationshipRows: Check<TagRelationship[]> = listOf(
  shape(
    {
      tag: tagName,
      blockAbilitiesWithTags: tagNames,
      cancelAbilitiesWithTags: tagNames,
      activationRequiredTags: tagNames,
      activationBlockedTags: tagNames,
    },
    'tag',
  ),
);

/** Whether any of `tags` is one of `ancestors` or lies under one. */
export function anyUnder(tags: readonly Tag[], ancestors: readonly Tag[]): boolean {
  return tags.some((tag) => ancestors.some((ancestor) => isUnder(tag, ancestor)));
}

export function bindTags({ world, relationships }: AscState, rules: AbilityRules): BoundTags {
  const own = relationships.length > 0 ? world.tags.all(rules.tags) : [];
  const rows = relationships.filter(({ tag }) => anyUnder(own, [world.tags.get(tag)]));
  const known = rows.length === 0 && world.boundTags.get(rules);
  if (known) return known;
  const lists = tagListNames.map((name) => {
    if (rows.length === 0 && rules[name].length === 0) return [name, nothing] as const;
    const added = rows.flatMap((row) => (row as Partial<AbilityRules>)[name] ?? []);
    return [name, [...new Set(world.tags.all([...rules[name], ...added]))]] as const;
  });
  const bound = Object.fromEntries([
    ...lists,
    ['cooldown', world.tags.all(rules.cooldowns.flatMap((each) => world.current(each).grantedTags))],
    ['hasRequirements', lists.some(([name, tags]) => tags.length > 0 && /Required|Blocked/.test(name))],
    ['asksOfParties', lists.some(([name, tags]) => tags.length > 0 && /^(source|target)/.test(name))],
  ]) as BoundTags;
  if (rows.length === 0) world.boundTags.set(rules, bound);
  return bound;
}

/** Throws for a malformed row, and for a tag that the world does not know. */
export function checkRelationships({ world, label }: AscState, given: readonly TagRelationship[]): TagRelationship[] {
  const rows = relationshipRows(given, label, 'tagRelationships');
  world.tags.all(
    rows.flatMap((row) => Object.values(row).flat() as string[]),
    label,
  );
  return rows;
}

export function setTagRelationships(asc: AscState, given: readonly TagRelationship[]): void {
  asc.relationships = checkRelationships(asc, given);
  for (const spec of asc.specsByHandle.values()) spec.tags = bindTags(asc, spec.rules);
  asc.world.touch(asc);
}
