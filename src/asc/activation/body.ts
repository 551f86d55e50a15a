import { fail } from '../../validation/checks.js';
import type { Activation } from '../state/activation.js';
import { unlock } from '../state/list-lock.js';
import { commit } from './commit.js';
import { abort, cancelUnpaid, finishEnd, markFinished } from './end.js';

/** Runs a body at once if its ASC is idle, and otherwise when the body that the ASC is starting has had its step. */
export function queueBody(activation: Activation): void {
  const { asc } = activation;
  if (asc.startingBody) return void (asc.waitingBodies ??= []).push(activation);
  asc.startingBody = true;
  asc.locks++;
  try {
    for (let next: Activation | undefined = activation; next; next = asc.waitingBodies?.shift()) startBody(next);
  } finally {
    asc.startingBody = false;
    unlock(asc);
  }
}

function startBody(activation: Activation): void {
  const { instance, rules } = activation;
  const { world } = activation.asc;
  if (activation.ending) return;
  // The run that it retriggered is still in its step.
  if (instance?.activation) return void (instance.successor = activation);
  const { key, running } = world;
  world.key = activation.key;
  world.running = activation;
  activation.phase = 'running';
  activation.busy = true;
  try {
    instance?.enter(activation);
    if (rules.activate && !activation.ending) {
      const result: unknown = rules.activate(activation.api);
      if (typeof (result as { then?: unknown } | undefined)?.then === 'function')
        fail(rules.label, '"activate" returned a promise. To wait, use a machine.');
      markFinished(activation, undefined);
    } else if (!rules.machine && !commit(activation, 'both')) cancelUnpaid(activation);
  } catch (error) {
    abort(activation, error);
  }
  world.key = key;
  world.running = running;
  activation.busy = false;
  if (activation.ending) finishEnd(activation);
  else instance?.drain();
}
