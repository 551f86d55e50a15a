import { matchesQuery, tagQuery, tagsIn, type TagQuery } from '../../tags/tag-query.js';
import { tagName } from '../../tags/tag-table.js';
import { flag } from '../../validation/checks.js';
import type { TagName } from '../../validation/register.js';
import { checkTags, createWait, flips, report, type Wait } from './create-wait.js';

interface Input {
  /** Tags under it count too. */
  readonly tag: TagName;
}

interface Count {
  readonly tag: TagName;
  readonly count: number;
}

type TagWait<Type extends string> = Wait<Input, Count, Type>;

/** A wait for a tag to be `present` or absent, or without that for any change of its count. */
function tagWait<Type extends string>(id: string, type: Type, present?: boolean): TagWait<Type> {
  return createWait<Input, Count, Type>(id, { tag: tagName }, ['tag'], (task, asc) => {
    checkTags(task, 'tag', [task.input.tag]);
    const tag = task.activation.world.tags.get(task.input.tag).name as TagName;
    const review = (count: number): void => {
      if (present === undefined || (flips(task, count > 0) && task.state === present))
        report(task, type, { tag, count });
    };
    task.on(asc, 'tag.changed', (change) => {
      if (change.tag === tag) review(change.count);
    });
    if (present !== undefined) review(asc.getTagCount(tag));
  });
}

/**
 * Finishes when the tag is there, at once if it already is. With `repeat` it sends `tag.added` each time it appears.
 *
 * @example
 * invoke: { src: 'waitGameplayTagAdded', input: { tag: 'State.Stunned' }, onDone: { actions: 'cancel' } },
 */
export const waitGameplayTagAdded: TagWait<'tag.added'> = /* @__PURE__ */ tagWait(
  'waitGameplayTagAdded',
  'tag.added',
  true,
);

/**
 * Finishes when the tag is gone, at once if it already is. With `repeat` it sends `tag.removed` each time it goes.
 *
 * @example
 * invoke: { src: 'waitGameplayTagRemoved', input: { tag: 'State.Airborne' }, onDone: 'landed' },
 */
export const waitGameplayTagRemoved: TagWait<'tag.removed'> = /* @__PURE__ */ tagWait(
  'waitGameplayTagRemoved',
  'tag.removed',
  false,
);

/**
 * Finishes at the next change of a count. With `repeat` it sends `tag.countChanged` for each.
 *
 * @example
 * invoke: { src: 'waitGameplayTagCountChanged', input: { tag: 'State.Combo', repeat: true } },
 * on: { 'tag.countChanged': { guard: ({ event }) => event.count >= 3, target: 'finishing' } },
 */
export const waitGameplayTagCountChanged: TagWait<'tag.countChanged'> = /* @__PURE__ */ tagWait(
  'waitGameplayTagCountChanged',
  'tag.countChanged',
);

interface QueryInput {
  readonly query: TagQuery;
  /** The verdict to wait for. Default true. */
  readonly matches?: boolean;
}

interface Verdict {
  readonly matches: boolean;
}

/**
 * Finishes when a query passes, at once if it already does. With `repeat` it sends `tag.queryMet` each time it comes
 * to.
 *
 * @example
 * invoke: { src: 'waitGameplayTagQuery', input: { query: { none: ['State.Rooted'] } }, onDone: 'free' },
 */
export const waitGameplayTagQuery: Wait<QueryInput, Verdict, 'tag.queryMet'> = /* @__PURE__ */ createWait<
  QueryInput,
  Verdict,
  'tag.queryMet'
>('waitGameplayTagQuery', { query: tagQuery, matches: flag }, ['query'], (task, asc) => {
  const { query, matches = true } = task.input;
  checkTags(task, 'query', tagsIn(query));
  const { tags } = task.activation.world.stateOf(asc, task.label, 'input.asc');
  const review = (): void => {
    if (flips(task, matchesQuery(tags, query)) && task.state === matches) report(task, 'tag.queryMet', { matches });
  };
  task.on(asc, 'tag.changed', review);
  review();
});
