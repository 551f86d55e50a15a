import { tagWait, type TagWait } from './tag-wait.js';

/** Finishes at the next change of a count. With `repeat` it sends `tag.countChanged` for each. */
export const waitGameplayTagCountChanged: TagWait<'tag.countChanged'> = /* @__PURE__ */ tagWait(
  'waitGameplayTagCountChanged',
  'tag.countChanged',
);
