// An activation's body is its chart, its `activate` function, or else a plain commit. This file takes its first step.
import { fail } from '../../validation/checks.js';
import type { Activation } from '../state/activation.js';
import { unlock } from '../state/list-lock.js';
import { cancelUnpaid, commit } from './commit.js';
import { abort, moveActivation, requestEnd } from './end.js';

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
  const { instance, world } = activation;
  if (!activation.state.active) return;
  // The instance is still in a step of the run that this one retriggered, so this one starts when that has ended.
  if (instance?.activation) return void (instance.successor = activation);
  moveActivation(activation, 'step');
  world.inFrame(activation.key, activation, takeFirstStep, activation);
  finishStep(activation);
}

function takeFirstStep(activation: Activation): void {
  const { instance, rules } = activation;
  try {
    instance?.enter(activation);
    if (rules.activate && activation.state.active) {
      const result: unknown = rules.activate(activation.api);
      if (typeof (result as { then?: unknown } | undefined)?.then === 'function')
        fail(rules.label, '"activate" returned a promise. To wait, use a machine.');
      requestEnd(activation, activation.commitRefusal ? 'finishedUnpaid' : 'finished', activation.commitRefusal);
    } else if (!rules.machine && !commit(activation, 'both')) cancelUnpaid(activation);
  } catch (error) {
    abort(activation, error);
  }
}

/** A body's first step, or a restore, is over. The activation ends if it was marked, and otherwise reads its mail. */
export function finishStep(activation: Activation): void {
  moveActivation(activation, 'stepped');
  if (activation.state.active && activation.mailbox) activation.instance!.drain();
}
