import type { AnyActorLogic } from 'xstate';
import { taskRulesOf } from '../../tasks/define-task.js';
import * as library from '../../tasks/index.js';
import type { Targeter } from '../../tasks/targeting/define-targeter.js';

type Factory = (params: unknown) => Targeter;

/** The library's own tasks and targeters, which a game need not list for a restore. */
export function builtInTask(id: string): AnyActorLogic | undefined {
  return Object.values<object>(library).find((each) => taskRulesOf(each)?.id === id) as AnyActorLogic | undefined;
}

export function builtInTargeter(id: string): Factory | undefined {
  return Object.values<object>(library).find(
    (each) => (each as { definition?: { id: string } }).definition?.id === id,
  ) as Factory | undefined;
}
