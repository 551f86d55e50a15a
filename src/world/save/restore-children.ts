import {
  Actor,
  createActor,
  StateMachine,
  type AnyActorLogic,
  type AnyActorRef,
  type AnyEventObject,
  type AnyStateMachine,
} from 'xstate';
import { addChartTimer } from '../../asc/actors/chart-timers.js';
import type { Activation } from '../../asc/state/activation.js';
import { filterMap } from '../../kernel/lists.js';
import { CATCH_UP } from '../../machines/ability-lifecycle.js';
import { createChildActor } from '../../machines/xstate/bare-actor.js';
import { logicNamed } from '../../machines/xstate/conventions.js';
import { isStopped, logicOf, parentOf, publish, setSnapshot, snapshotOf } from '../../machines/xstate/internals.js';
import { startRestored, syncSnapshots } from '../../machines/xstate/patched-actors.js';
import { superviseChartsAbove } from '../../tasks/child-chart.js';
import { taskRulesOf } from '../../tasks/define-task.js';
import { TaskRun } from '../../tasks/task-run.js';
import { isObject } from '../../validation/checks.js';
import { fitInput } from '../patch/fit-ability.js';
import { checkInvoke, fitTaskDelay, fitWaits } from '../patch/fit-chart.js';
import { renewPassiveTasks } from '../patch/fit-passive-tasks.js';
import { expect } from '../patch/patch.js';
import { builtInTask } from './built-ins.js';
import type { Decoder } from './decoder.js';
import type { Restoration } from './restoration.js';
import { contextIn, snapshotIn } from './restore-chart.js';
import type { ActivationRecord, ChartRecord, ChildRecord, TaskRecord } from './save-format.js';

function actorAt({ instance, children }: Activation, index: number | undefined): AnyActorRef {
  const actor = index === undefined ? instance?.actor : children[index];
  expect(actor && logicOf(actor) instanceof StateMachine, 'a child or a timer belongs to no chart.');
  return actor;
}

/** Makes a child in its saved state. It is not started, and no code of the game's runs. */
export function createChild(activation: Activation, { id, parent: index, src, chart, task }: ChildRecord): void {
  const parent = actorAt(activation, index);
  const logic = (
    src === undefined ? task && builtInTask(task.id) : logicNamed(logicOf(parent) as AnyStateMachine, src)
  ) as AnyActorLogic | undefined;
  expect(logic, `its chart no longer has the actor "${src ?? task?.id ?? id}".`);
  const fits = (chart || task) && taskRulesOf(logic)?.id === task?.id && logic instanceof StateMachine === !!chart;
  expect(fits, `the actor "${src ?? id}" is no longer ${task ? `the task "${task.id}"` : 'a chart'}.`);
  // A server's task was waiting for its client's aim. Unless a replay stands in for that client, it aims by itself.
  const local = task?.id === 'waitTargetData' &&
    activation.twin.takesInput &&
    chart?.state === 'awaitingClient' && { state: 'aiming', snapshot: undefined };
  const snapshot = chart && snapshotIn(logic as AnyStateMachine, { ...chart, ...local }, false);
  const actor = snapshot
    ? createActor(logic, { id, parent, src, snapshot })
    : createChildActor(logic, { id, parent, src });
  // A task does this itself in `getInitialSnapshot`, which XState skips for an actor that is given a snapshot.
  if (task && snapshot) superviseChartsAbove(actor);
}

/** Gives a chart its context and children, once every actor that they may refer to exists. */
export function fillChart(decoder: Decoder, actor: AnyActorRef, saved: ChartRecord, context: object): void {
  const children = decoder.decode(saved.children ?? {}, actor) as Record<string, AnyActorRef>;

  expect(
    Object.values(children).every((child) => child instanceof Actor && parentOf(child) === actor),
    'its children are damaged.',
  );
  setSnapshot(actor, { ...snapshotOf(actor), context, children });
}

/** The tasks whose `input.handle` is an effect's. */
export const awaitsEffect: ReadonlySet<string> = new Set(['waitEffectRemoved', 'waitEffectStackChange']);

function createTaskRun(
  restoration: Restoration,
  activation: Activation,
  actor: AnyActorRef,
  saved: TaskRecord,
): TaskRun {
  const { decoder } = restoration;
  const rules = taskRulesOf(logicOf(actor))!;
  const input = decoder.decode(saved.input, actor);
  const awaited = awaitsEffect.has(rules.id) && isObject(input) && input['handle'];
  expect(!restoration.strict || !restoration.lostEffects.has(awaited), 'it waits for an effect that is gone.');
  const task = new TaskRun(
    activation,
    actor,
    rules,
    rules.input && !restoration.exact
      ? rules.input(fitInput(restoration, activation.asc, input), `Task "${rules.id}"`, 'input')
      : input,
  );
  task.serial = saved.serial;
  task.startedAt = saved.startedAt;
  if ('state' in saved) task.state = decoder.decode(saved.state, actor);
  return task;
}

/** Gives the children their contexts, tasks and timers. Whatever can fail comes before the first timer is set. */
export function fillChildren(
  restoration: Restoration,
  activation: Activation,
  { chart: own, children = [], timers = [] }: ActivationRecord,
): TaskRun[] {
  const { decoder } = restoration;
  const tasks = filterMap(children, ({ src, chart, task }, index) => {
    const actor = activation.children[index]!;
    if (restoration.strict && !restoration.exact) checkInvoke(actor, src);
    if (chart) fillChart(decoder, actor, chart, contextIn(decoder, actor, chart));
    return task
      ? {
          run: createTaskRun(restoration, activation, actor, task),
          timers: fitTaskDelay(restoration, actor, task).timers ?? [],
        }
      : undefined;
  });
  const delayed = timers.map((saved) => {
    const { id, due } = saved;
    const source = actorAt(activation, saved.source);
    const target = saved.target === undefined ? source : decoder.decode(saved.target, source);
    const event = decoder.decode(saved.event, source) as AnyEventObject;
    expect(target instanceof Actor && typeof event.type === 'string', 'a delayed event is damaged.');
    return { source, target, event, id, due };
  });
  const fit = (actor: AnyActorRef, { waits }: ChartRecord): unknown[] | undefined =>
    restoration.exact
      ? undefined
      : fitWaits(
          restoration,
          snapshotOf(actor),
          waits,
          delayed.filter(({ source }) => source === actor),
        );
  children.forEach(({ id, chart }, index) =>
    expect(
      !chart || !fit(activation.children[index]!, chart),
      `the states of its child "${id}" no longer wait for what they did.`,
    ),
  );
  const runs = tasks.map(({ run }) => run);
  const actions = [
    ...((own && fit(activation.instance!.actor, own)) ?? []),
    ...renewPassiveTasks(restoration, activation, runs),
  ];
  if (actions.length > 0) activation.instance!.post({ type: CATCH_UP, actions }, undefined);
  for (const { source, target, event, id, due } of delayed)
    addChartTimer({ activation, source, target, event, id }, ...due);
  for (const { run, timers } of tasks) for (const { name, due } of timers) run.setDeadline(name, ...due);
  return runs;
}

/** Starts the actors without starting their tasks again, and without reporting their snapshots as new. */
export function startChildren(activation: Activation, saved: readonly ChildRecord[], tasks: readonly TaskRun[]): void {
  const actors = activation.children;
  // `startTask` skips a task that its activation lists, so they are listed while their actors start. `begin` lists them again.
  activation.tasks.push(...tasks);
  actors.forEach((actor, index) => startRestored(actor, saved[index]!.systemId));
  activation.tasks.length = 0;
  actors.filter((_, index) => saved[index]!.syncSnapshot).forEach(syncSnapshots);
}

/** Tells the charts of the tasks that finished while they resumed. */
export function publishFinished(tasks: readonly TaskRun[]): void {
  for (const { actor } of tasks)
    if (actor.getSnapshot().status === 'done' && !isStopped(actor))
      publish(actor, actor.getSnapshot(), { type: 'finish' });
}
