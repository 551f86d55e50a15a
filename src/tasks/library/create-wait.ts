import type { AnyEventObject } from 'xstate';
import type { Asc } from '../../api/asc-types.js';
import type { TaskLogic } from '../../api/task-types.js';
import { anything, flag, type Check } from '../../validation/checks.js';
import { createTask, taskInput } from '../define-task.js';
import type { TaskRun } from '../task-run.js';

/** The input that every wait on tags, attributes, events, effects or abilities shares. */
export interface Watching {
  /** The ASC to watch, or its id. Default: the ability's own. The task ends if that ASC is gone. */
  readonly asc?: Asc | string;
  /** Sends an event each time, and never finishes. Default false: it finishes with the first result. */
  readonly repeat?: boolean;
}

/** A result, sent as an event. */
export type Sent<Type extends string, Result = unknown> = { readonly type: Type; readonly name: string } & Result;

/** A wait that finishes with a result, or with `repeat` sends each one as an event of this type. */
export type Wait<Input, Result, Type extends string, Other extends AnyEventObject = never> = TaskLogic<
  Input & Watching,
  Result,
  Sent<Type, Result> | Other
>;

/** A running wait. One that watches a condition keeps its last verdict as its state. */
export type WaitRun<Input, Result> = TaskRun<Input & Watching, Result, boolean | undefined, AnyEventObject>;

const watchingFields = { asc: anything, repeat: flag };

/** The ASC that a task watches. If it is gone, the task ends. */
function watchedBy<Output, State, Event extends AnyEventObject>(
  task: TaskRun<Watching, Output, State, Event>,
): Asc | undefined {
  const { world } = task.activation.asc;
  const { asc = task.asc } = task.input;
  const state = typeof asc === 'string' ? world.find(asc) : world.stateOf(asc, task.label, 'input.asc');
  if (state && !state.destroyed) return state.api;
  task.end();
  return undefined;
}

/** Finishes with a result, or with `repeat` sends it as an event. */
export function report<Output extends object, State, Event extends AnyEventObject>(
  task: TaskRun<Watching, Output, State, Event>,
  type: Event['type'],
  result: Output,
): void {
  if (task.input.repeat) task.send({ ...result, type });
  else task.finish(result);
}

/** Records a condition's verdict. True if it is the first, or differs from the last. */
export function flips(task: { state: boolean | undefined }, verdict: boolean): boolean {
  const before = task.state;
  task.state = verdict;
  return verdict !== before;
}

/** Throws for a tag that is not on the world's list, which only a running task can know. */
export function checkTags(task: Pick<TaskRun, 'activation' | 'label'>, field: string, names: readonly string[]): void {
  task.activation.world.tags.all(names, `${task.label}, input.${field}`);
}

/** Makes a wait. `listen` runs at the start, and again after a restore. */
export function createWait<Input, Result, Type extends string, Other extends AnyEventObject = never>(
  id: string,
  fields: Record<keyof Input, Check>,
  required: (keyof Input & string)[],
  listen: (task: WaitRun<Input, Result>, asc: Asc) => void,
): Wait<Input, Result, Type, Other> {
  const start = (task: WaitRun<Input, Result>): void => {
    const asc = watchedBy(task);
    if (asc) listen(task, asc);
  };
  const input = taskInput({ ...watchingFields, ...fields }, ...required);
  return createTask({ id, input, start, resume: start }) as Wait<Input, Result, Type, Other>;
}
