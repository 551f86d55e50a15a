import type { AnyEventObject } from 'xstate';
import type { Asc } from '../asc/asc-types.js';
import { anything, flag } from '../validation/checks.js';
import type { TaskRun } from './task-run.js';

/** The input that every wait on tags, attributes, events or effects shares. */
export interface Watching {
  /** The ASC to watch, or its id. Default: the ability's own. The task ends if that ASC is gone. */
  readonly asc?: Asc | string;
  /** Sends an event each time, and never finishes. Default false: it finishes with the first result. */
  readonly repeat?: boolean;
}

export const watchingFields = { asc: anything, repeat: flag };

/** The ASC that a task watches. If it is gone, the task ends. */
export function watchedBy<Output, State, Event extends AnyEventObject>(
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
