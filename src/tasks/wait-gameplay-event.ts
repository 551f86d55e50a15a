import type { GameplayEvent } from '../asc/ability-types.js';
import { isUnder, tagName } from '../tags/tag-table.js';
import { flag } from '../validation/checks.js';
import type { TagName } from '../validation/register.js';
import { createTask, taskInput } from './define-task.js';
import type { TaskRun } from './task-run.js';
import type { TaskLogic } from './task-types.js';
import { report, watchedBy, watchingFields, type Watching } from './watching.js';

interface Input extends Watching {
  readonly tag: TagName;
  /** Leaves out events under the tag. Default false. */
  readonly exact?: boolean;
}

type Payload = GameplayEvent & { readonly tag: TagName };
type Sent = { readonly type: 'event.received'; readonly name: string } & Payload;

function listen(task: TaskRun<Input, Payload, undefined, Sent>): void {
  const { tags } = task.activation.asc.world;
  const wanted = tags.get(task.input.tag, task.label);
  const asc = watchedBy(task);
  if (!asc) return;
  task.on(asc, 'gameplay.event', ({ type: _type, ...payload }) => {
    const tag = tags.get(payload.tag);
    if (task.input.exact ? tag === wanted : isUnder(tag, wanted)) report(task, 'event.received', payload);
  });
}

/** Finishes with the payload of a gameplay event. With `repeat` it sends `event.received` for each. */
export const waitGameplayEvent: TaskLogic<Input, Payload, Sent> = /* @__PURE__ */ createTask<
  Input,
  Payload,
  undefined,
  Sent
>({
  id: 'waitGameplayEvent',
  input: /* @__PURE__ */ taskInput({ ...watchingFields, tag: tagName, exact: flag }, 'tag'),
  start: listen,
  resume: listen,
});
