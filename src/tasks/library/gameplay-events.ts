import type { GameplayEvent } from '../../api/ability-types.js';
import { isUnder, tagName } from '../../tags/tag-table.js';
import { flag } from '../../validation/checks.js';
import type { TagName } from '../../validation/register.js';
import { checkTags, createWait, report, type Wait } from './create-wait.js';

interface Input {
  readonly tag: TagName;
  /** Leaves out events under the tag. Default false. */
  readonly exact?: boolean;
}

type Payload = GameplayEvent & { readonly tag: TagName };

/**
 * Finishes with the payload of a gameplay event. With `repeat` it sends `event.received` for each.
 *
 * @example
 * invoke: { src: 'waitGameplayEvent', input: { tag: 'Event.Hit' }, onDone: 'striking' },
 */
export const waitGameplayEvent: Wait<Input, Payload, 'event.received'> = /* @__PURE__ */ createWait<
  Input,
  Payload,
  'event.received'
>('waitGameplayEvent', { tag: tagName, exact: flag }, ['tag'], (task, asc) => {
  checkTags(task, 'tag', [task.input.tag]);
  const { tags } = task.activation.world;
  const wanted = tags.get(task.input.tag);
  task.on(asc, 'gameplay.event', ({ type: _type, ...payload }) => {
    const tag = tags.get(payload.tag);
    if (task.input.exact ? tag === wanted : isUnder(tag, wanted)) report(task, 'event.received', payload);
  });
});
