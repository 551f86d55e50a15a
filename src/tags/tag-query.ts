import { either, fail, flag, listOf, shape, type Check } from '../validation/checks.js';
import type { TagName } from '../validation/register.js';
import { tagName, tagNames } from './tag-table.js';

/** A test of tags. Each list holds tags or further queries, and every list that is given must pass. */
export interface TagQuery {
  /** At least one. An empty list fails. */
  readonly any?: readonly (TagName | TagQuery)[];
  /** Every one. An empty list passes. */
  readonly all?: readonly (TagName | TagQuery)[];
  /** Not one. An empty list passes. */
  readonly none?: readonly (TagName | TagQuery)[];
  /** Whether this level's tags must be held as they are, and not through a child. Default false. */
  readonly exact?: boolean;
}

/** Tags that must all be there, tags of which none may be, and a query that must pass. */
export interface TagRequirements {
  readonly require?: readonly TagName[];
  readonly ignore?: readonly TagName[];
  readonly query?: TagQuery;
}

export interface TagSource {
  has(name: string, exact?: boolean): boolean;
}

const terms = listOf(either((value) => (typeof value === 'string' ? tagName : tagQuery)));
const queryShape = shape<TagQuery>({ any: terms, all: terms, none: terms, exact: flag });

export const tagQuery: Check<TagQuery> = (value, owner, path) => {
  const query = queryShape(value, owner, path);
  return query.any || query.all || query.none ? query : fail(owner, `${path} needs "any", "all" or "none".`);
};
export const tagRequirements: Check<TagRequirements> = shape({ require: tagNames, ignore: tagNames, query: tagQuery });

export function matchesQuery(tags: TagSource, query: TagQuery): boolean {
  const holds = (term: string | TagQuery): boolean =>
    typeof term === 'string' ? tags.has(term, query.exact) : matchesQuery(tags, term);
  return (query.any?.some(holds) ?? true) && (query.all?.every(holds) ?? true) && !query.none?.some(holds);
}

export function meetsRequirements(tags: TagSource, requirements: TagRequirements | undefined): boolean {
  if (!requirements) return true;
  const { require = [], ignore = [], query } = requirements;
  return (
    require.every((name) => tags.has(name)) &&
    !ignore.some((name) => tags.has(name)) &&
    (!query || matchesQuery(tags, query))
  );
}

/** Every tag that a query, requirements or a list names. */
export function tagsIn(test: TagQuery | TagRequirements | readonly string[] | string | boolean | undefined): string[] {
  if (typeof test === 'string') return [test];
  return typeof test === 'object' ? Object.values(test).flatMap(tagsIn) : [];
}
