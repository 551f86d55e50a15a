import { matchesQuery, tagQuery, tagsIn, type TagQuery } from '../tags/tag-query.js';
import { flag } from '../validation/checks.js';
import { checkTags, createWait, flips, report, type Wait } from './watching.js';

interface Input {
  readonly query: TagQuery;
  /** The verdict to wait for. Default true. */
  readonly matches?: boolean;
}

interface Verdict {
  readonly matches: boolean;
}

/** Finishes when a query passes, at once if it already does. With `repeat` it sends `tag.queryMet` each time it comes to. */
export const waitGameplayTagQuery: Wait<Input, Verdict, 'tag.queryMet'> = /* @__PURE__ */ createWait<
  Input,
  Verdict,
  'tag.queryMet'
>('waitGameplayTagQuery', { query: tagQuery, matches: flag }, ['query'], (task, asc) => {
  const { query, matches = true } = task.input;
  checkTags(task, 'query', tagsIn(query));
  const { tags } = task.activation.asc.world.stateOf(asc, task.label, 'input.asc');
  const review = (): void => {
    if (flips(task, matchesQuery(tags, query)) && task.state === matches) report(task, 'tag.queryMet', { matches });
  };
  task.on(asc, 'tag.changed', review);
  review();
});
