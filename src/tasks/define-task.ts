import type { ActorLogic, AnyActorRef, AnyEventObject, EventObject } from 'xstate';
import type { TaskConfig, TaskLogic, TaskSnapshot } from '../api/task-types.js';
import { abort } from '../asc/activation/end.js';
import { activationBehind, taskOf } from '../asc/actors/children.js';
import { stopEvent } from '../machines/xstate/conventions.js';
import { inputOf, setSnapshot } from '../machines/xstate/internals.js';
import { callable, fail, ownerName, shape, text, type Check } from '../validation/checks.js';
import { superviseChartsAbove } from './child-chart.js';
import { TaskRun, type AnyTaskRules, type TaskRules } from './task-run.js';

const awaiting: TaskSnapshot<unknown> = {
  status: 'active',
  value: 'awaitingActivation',
  output: undefined,
  error: undefined,
};
const active: TaskSnapshot<unknown> = { ...awaiting, value: 'active' };
const stopped: TaskSnapshot<unknown> = { status: 'stopped', value: 'finished', output: undefined, error: undefined };

/** The input of a built-in task: these fields, and `name`. */
export function taskInput(fields: Record<string, Check>, ...required: string[]): Check {
  return shape({ ...fields, name: text }, ...required);
}

/** Gives a starting actor its task. A wrong input cancels the ability, and the task never runs. */
export function startTask(actor: AnyActorRef, rules: AnyTaskRules): void {
  const activation = activationBehind(actor) ?? fail(`Task "${rules.id}"`, 'a task runs only inside an ability.');
  // A restored task is already in place.
  if (!activation.state.active || taskOf(actor)) return;
  const task = new TaskRun(activation, actor, rules, inputOf(actor) ?? {});
  try {
    if (rules.input)
      task.input = rules.input(
        activation.renameInput?.(task.input, activation.world) ?? task.input,
        task.label,
        'input',
      );
    else text(task.name, task.label, 'input.name');
  } catch (error) {
    return abort(activation, error);
  }
  task.begin('start');
}

/** Makes lean actor logic that follows the task lifecycle chart without running on the interpreter. */
export function createTask<Input, Output = void, State = undefined, Event extends AnyEventObject = never>(
  rules: TaskRules<Input, Output, State, Event>,
): TaskLogic<Input, Output, Event> {
  const logic: ActorLogic<TaskSnapshot<unknown>, EventObject> & { task: unknown } = {
    task: rules,
    config: { id: rules.id },
    getInitialSnapshot({ self }) {
      superviseChartsAbove(self);
      return awaiting;
    },
    start(_, { self }) {
      setSnapshot(self, active);
      startTask(self, rules as unknown as AnyTaskRules);
    },
    transition: (snapshot, event) =>
      event.type === stopEvent.type && snapshot.status === 'active' ? stopped : snapshot,
    getPersistedSnapshot: (snapshot) => snapshot,
  };
  return logic as unknown as TaskLogic<Input, Output, Event>;
}

/** The rules behind actor logic that is a task. */
export function taskRulesOf(logic: object): AnyTaskRules | undefined {
  return (logic as { task?: AnyTaskRules }).task;
}

/**
 * Defines a task: actor logic that an ability's chart starts with `invoke` or `spawnChild`.
 *
 * @example
 * const waitRandom = defineTask<{ maxMs: number }>({
 *   id: 'waitRandom',
 *   start: (task) => task.setTimer(task.world.random() * task.input.maxMs),
 *   timer: (task) => task.finish(),
 * });
 */
export function defineTask<Input = object, Output = void, State = undefined, Event extends EventObject = never>(
  config: TaskConfig<Input, Output, State, Event>,
): TaskLogic<Input, Output, Event> {
  const hooks = {
    start: callable,
    resume: callable,
    stop: callable,
    timer: callable,
    tick: callable,
    confirm: callable,
    cancel: callable,
  };
  return createTask(
    shape<TaskRules<Input, Output, State, Event>>({ id: text, ...hooks }, 'start')(
      config,
      ownerName('Task', config),
      '',
    ),
  );
}
