import { tagWait, type TagWait } from './tag-wait.js';

/** Finishes when the tag is there, at once if it already is. With `repeat` it sends `tag.added` each time it appears. */
export const waitGameplayTagAdded: TagWait<'tag.added'> = /* @__PURE__ */ tagWait(
  'waitGameplayTagAdded',
  'tag.added',
  true,
);
