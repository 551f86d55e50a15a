import type { AnyActorRef } from 'xstate';
import { appended, remove } from '../../kernel/lists.js';
import {
  attach,
  attachmentOf,
  driverOf,
  hasStarted,
  isStopped,
  parentOf,
  rename,
  snapshotOf,
  stopActor,
} from '../../machines/xstate/internals.js';
import { abort } from '../activation/end.js';
import type { Activation, RunningTask } from '../state/activation.js';
import type { Body } from '../state/ports.js';

/** The activation that an instance is running, or that a child at any depth was made under. */
export function activationBehind(actor: AnyActorRef): Activation | undefined {
  return (attachmentOf(actor) as Activation | undefined) ?? (driverOf(actor) as Body | undefined)?.activation;
}

export function taskOf(actor: AnyActorRef): RunningTask | undefined {
  return activationBehind(actor)?.tasks.find((task) => task.actor === actor);
}

/** Records a new child. XState's own ids count every actor in the process, so a child without one gets ours. */
export function adoptChild(actor: AnyActorRef, parent: AnyActorRef): void {
  const activation = activationBehind(parent);
  if (!activation) return;
  attach(actor, activation);
  if (actor.id === actor.sessionId) rename(actor, `child:${++activation.spawned}`);
  activation.children = appended(activation.children, actor);
}

/** An actor has stopped. One directly under the chart stays on record until what it sent has been read. */
export function childStopped(activation: Activation, actor: AnyActorRef): void {
  taskOf(actor)?.end();
  if (parentOf(actor) !== activation.instance?.actor) remove(activation.children, actor);
}

function descendsFrom(actor: AnyActorRef | undefined, ancestors: readonly AnyActorRef[]): boolean {
  while (actor && !ancestors.includes(actor)) actor = parentOf(actor);
  return actor !== undefined;
}

/** A chart gets no events from a child that it has stopped, so an error in that child's clean-up is reported here. */
function stopChild(activation: Activation, child: AnyActorRef): void {
  if (isStopped(child)) return;
  // Faulty logic may have given it no snapshot.
  const failed = snapshotOf(child)?.status === 'error';
  stopActor(child);
  if (!failed && snapshotOf(child)?.status === 'error') abort(activation, snapshotOf(child).error);
}

/** Stops these children and theirs. XState would go oldest first, and tasks end newest first. */
export function stopChildren(activation: Activation, leaving: readonly AnyActorRef[]): void {
  const actors = activation.children.filter((child) => descendsFrom(child, leaving));
  const tasks = activation.tasks.filter((task) => actors.includes(task.actor));
  for (const actor of actors) remove(activation.children, actor);
  for (const task of tasks.reverse()) task.end();
  for (const actor of actors.reverse()) stopChild(activation, actor);
}

export function stopAllChildren(activation: Activation): void {
  for (let task; (task = activation.tasks.pop());) task.end();
  for (let child; (child = activation.children.pop());) stopChild(activation, child);
  // An idle chart's context keeps its last activation alive. Setting the length frees the memory that `pop` leaves.
  activation.tasks.length = activation.children.length = 0;
}

/** Stops the children that have not started, since no task may start once an end has been asked for. */
export function stopUnstarted({ children }: Activation): void {
  for (const child of children) if (!hasStarted(child) && !isStopped(child)) stopActor(child);
}
