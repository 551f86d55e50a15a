import { tagWait, type TagWait } from './tag-wait.js';

/** Finishes when the tag is gone, at once if it already is. With `repeat` it sends `tag.removed` each time it goes. */
export const waitGameplayTagRemoved: TagWait<'tag.removed'> = /* @__PURE__ */ tagWait(
  'waitGameplayTagRemoved',
  'tag.removed',
  false,
);
