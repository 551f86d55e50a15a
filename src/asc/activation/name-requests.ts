// Confirming, ending and cancelling an ability's tasks by name. A confirm acts at once, and the others in the next tick.
import { text } from '../../validation/checks.js';
import type { Activation, RunningTask } from '../state/activation.js';
import type { AscWorld } from '../state/ports.js';

const newestFirst = ({ tasks }: Activation, named: (name: string) => boolean | undefined): RunningTask[] =>
  tasks.filter(({ name }) => named(name)).reverse();

export function confirmByName(activation: Activation, name: string, endTask: boolean): void {
  text(name, activation.label, 'the task name');
  for (const task of newestFirst(activation, (other) => other === name)) if (activation.acts) task.confirm(endTask);
}

export function requestByName(activation: Activation, list: 'namesToEnd' | 'namesToCancel', name: string): void {
  text(name, activation.label, 'the task name');
  if (!activation.state.active) return;
  (activation[list] ??= new Set()).add(name);
  activation.world.nameRequests.add(activation);
}

/** Runs at the start of a tick: all ends, then all cancels. What is asked for on the way waits for the next tick. */
export function handleNameRequests({ nameRequests }: AscWorld): void {
  const due = [...nameRequests]
    .sort((a, b) => a.id - b.id)
    .map((activation) => ({ activation, end: activation.namesToEnd, cancel: activation.namesToCancel }));
  nameRequests.clear();
  for (const { activation } of due) activation.namesToEnd = activation.namesToCancel = undefined;
  for (const verb of ['end', 'cancel'] as const) {
    for (const request of due)
      for (const task of newestFirst(request.activation, (name) => request[verb]?.has(name))) task[verb]();
  }
}
