import type { AnyActorLogic } from 'xstate';
import { taskRulesOf } from '../../tasks/define-task.js';
import * as library from '../../tasks/library/index.js';
import type { TargeterRules } from '../../tasks/targeting/define-targeter.js';

/** The library's own tasks and targeters, which a game need not list for a restore. */
export function builtInTask(id: string): AnyActorLogic | undefined {
  return Object.values<object>(library).find((each) => taskRulesOf(each)?.id === id) as AnyActorLogic | undefined;
}

export function builtInTargeter(id: string): TargeterRules | undefined {
  return Object.values<object>(library)
    .map((each) => (each as { definition?: TargeterRules }).definition)
    .find((rules) => rules?.id === id);
}
