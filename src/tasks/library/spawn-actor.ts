import { targetIds, targetPoint, type TargetData, type Vector } from '../../api/target-data.js';
import type { TaskLogic } from '../../api/task-types.js';
import { targetData } from '../../asc/state/event-payload.js';
import { copyOf, vector } from '../../spatial/vector.js';
import { either, text } from '../../validation/checks.js';
import { json, type Json } from '../../validation/json.js';
import { createTask, taskInput } from '../define-task.js';
import type { TaskRun } from '../task-run.js';

interface Input {
  /** The game's name for what to make. */
  readonly actor: string;
  /** A point, or target data: its first point, or else its first ASC that still exists. Default: the caster. */
  readonly at?: TargetData | Vector;
  /** For the factory: an effect spec for a projectile to carry, say. It must be JSON. */
  readonly data?: unknown;
}

/** Undefined if nothing was spawned. */
type Output = { readonly id: string | undefined };
type Sent =
  | { readonly type: 'spawn.succeeded'; readonly name: string; readonly id: string }
  | { readonly type: 'spawn.didNotSpawn'; readonly name: string };
type Run = TaskRun<Input, Output, undefined, Sent>;

function placeOf({ input: { at = [] }, world, asc }: Run): Vector {
  if ('x' in at) return at;
  const [named = asc] = targetIds(at).flatMap((id) => world.getAsc(id) ?? []);
  return copyOf(targetPoint(at) ?? world.spatial.positionOf(named));
}

/**
 * Calls the world's `spatial.spawn` at once, on the authority only. It sends `spawn.succeeded`, or `spawn.didNotSpawn`
 * on a client or when the factory declines, and then finishes either way.
 *
 * @example
 * invoke: { src: 'spawnActor', input: { actor: 'wolf', at: { x: 2, y: 0 } }, onDone: 'done' },
 */
export const spawnActor: TaskLogic<Input, Output, Sent> = /* @__PURE__ */ createTask<Input, Output, undefined, Sent>({
  id: 'spawnActor',
  input: /* @__PURE__ */ taskInput(
    { actor: text, at: /* @__PURE__ */ either((at) => (Array.isArray(at) ? targetData : vector)), data: json },
    'actor',
  ),
  start(task) {
    const { world, asc: source, input } = task;
    const made = task.activation.world.side.changesGame
      ? world.spatial.spawn(input.actor, { position: placeOf(task), source, data: input.data as Json | undefined })
      : undefined;
    const id = made === undefined ? made : text(made, task.label, 'the id that spatial.spawn returns');
    task.send(id ? { type: 'spawn.succeeded', id } : { type: 'spawn.didNotSpawn' });
    task.finish({ id });
  },
});
