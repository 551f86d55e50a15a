import { tagName } from '../tags/tag-table.js';
import type { TagName } from '../validation/register.js';
import { checkTags, createWait, flips, report, type Wait } from './watching.js';

interface Input {
  /** Tags under it count too. */
  readonly tag: TagName;
}

interface Count {
  readonly tag: TagName;
  readonly count: number;
}

export type TagWait<Type extends string> = Wait<Input, Count, Type>;

/** A wait for a tag to be `present` or absent, or without that for any change of its count. */
export function tagWait<Type extends string>(id: string, type: Type, present?: boolean): TagWait<Type> {
  return createWait<Input, Count, Type>(id, { tag: tagName }, ['tag'], (task, asc) => {
    checkTags(task, 'tag', [task.input.tag]);
    const tag = task.activation.asc.world.tags.get(task.input.tag).name as TagName;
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
