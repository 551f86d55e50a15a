import { countTags } from '../../effects/announcer.js';
import { removeCue } from '../../effects/cues.js';
import { requestRemoval } from '../../effects/remove-effect.js';
import { nothing } from '../../kernel/lists.js';
import { clearChartTimers } from '../actors/chart-timers.js';
import { stopAllChildren } from '../actors/children.js';
import { finishRemoval, removeSpec } from '../grants/grant.js';
import type { Activation, Ending } from '../state/activation.js';
import { holdBlocks } from '../state/blocks.js';
import { queueBody } from './body.js';

function mark(activation: Activation, ending: Ending): void {
  activation.ending = ending;
  if (!activation.busy) finishEnd(activation);
}

/** Marks an activation at once. It ends now, or right after the step that it is in. `by` names who cancelled it. */
export function requestEnd(activation: Activation, cancelled: boolean, replicate: boolean, by?: string): void {
  if (activation.ending) return;
  const { asc, rules } = activation;
  const { world } = asc;
  if (cancelled && rules.logCancellation) {
    const caller = world.running && world.running !== activation ? `, in the ability "${world.running.rules.id}"` : '';
    world.warn(`${rules.label} on ${asc.label} was cancelled by ${by}${caller}.`);
  }
  if (!activation.ending)
    mark(activation, { cancelled, replicate, key: world.key, finished: !cancelled && world.running === activation });
}

/** The body has come to its end. A client that gets there first does not cut short the server's. */
export function markFinished(activation: Activation, output: unknown): void {
  const { role, key } = activation.asc.world;
  if (!activation.ending)
    mark(activation, { cancelled: false, replicate: role === 'authority', key, output, finished: true });
}

/** User code has thrown: this one activation is cancelled, cancellable or not. */
export function abort(activation: Activation, error: unknown): void {
  const { busy } = activation;
  // Marked before the report, so that `onError` cannot end it in another way, and ended after it.
  activation.busy = true;
  requestEnd(activation, true, true, 'an error');
  activation.asc.world.report(error, activation.asc, activation.rules);
  activation.busy = busy;
  if (!busy) finishEnd(activation);
}

/** No free casts: this cancels even what cannot be cancelled. Outside a prediction window, a client speaks only for itself. */
export function cancelUnpaid(activation: Activation): void {
  const { role, key } = activation.asc.world;
  requestEnd(activation, true, role === 'authority' || key !== 0, 'a failed commit');
}

function runExitCode(activation: Activation, { cancelled }: Ending): void {
  const { instance, rules, spec } = activation;
  if (instance?.activation === activation) instance.exit(cancelled);
  if (!rules.onEnd) return;
  activation.closing = true;
  spec.guard(() => rules.onEnd!(cancelled, activation.api), undefined);
  activation.closing = false;
}

function callEndedListener(activation: Activation, { cancelled, output }: Ending): void {
  const { onEnded } = activation;
  activation.onEnded = undefined;
  if (onEnded) activation.spec.guard(() => onEnded({ cancelled, output }), undefined);
}

function becomeInactive(activation: Activation): void {
  const { spec, asc, instance } = activation;
  spec.activations = spec.activations.length === 1 ? nothing : spec.activations.filter((other) => other !== activation);
  asc.activations.delete(activation);
  if (activation.namesToEnd || activation.namesToCancel) asc.world.nameRequests.delete(activation);
  activation.mailbox = undefined;
  if (instance?.activation === activation) instance.vacate();
}

function releaseHoldings(activation: Activation): void {
  const { asc } = activation;
  countTags(asc, activation.ownedTags, -1);
  asc.world.announcer.flush();
  for (const handle of activation.effects ?? nothing) requestRemoval(asc.effects.get(handle), 1);
  for (const cue of activation.cues ?? nothing) removeCue(asc, cue);
  activation.cancellable = false;
  holdBlocks(activation, false);
}

function announceEnd(activation: Activation, { cancelled, output, finished }: Ending): void {
  const { asc, spec, rules } = activation;
  activation.event = undefined;
  activation.phase = 'ended';
  spec.activeCount--;
  spec.announce('spec.changed');
  const unpaid =
    finished &&
    !activation.triedCommit &&
    (rules.cost || rules.cooldown || rules.charges || rules.additionalCosts.length > 0);
  if (unpaid) asc.world.warn(`${rules.label} has a cost or a cooldown, but finished without trying to commit.`, rules);
  if (asc.events.hears('ability.ended'))
    asc.events.emit({ type: 'ability.ended', ...activation.news(), cancelled, output });
}

function tidySpec({ spec, instance, asc }: Activation): void {
  if (instance && instance !== spec.instance) instance.retire();
  spec.unfinished--;
  if (spec.status === 'leaving') finishRemoval(spec);
  else if (spec.removeOnEnd && spec.unfinished === 0 && asc.world.role === 'authority') removeSpec(spec);
  const successor = instance?.successor;
  if (!successor || instance.activation) return;
  instance.successor = undefined;
  queueBody(successor);
}

/** The steps of an end, in order. The activation is marked, and is not in a step. */
export function finishEnd(activation: Activation): void {
  if (activation.phase === 'ending' || activation.phase === 'ended') return;
  const ending = activation.ending!;
  const { world } = activation.asc;
  const { key, running } = world;
  activation.phase = 'ending';
  world.key = ending.key;
  world.running = activation;
  runExitCode(activation, ending);
  clearChartTimers(activation);
  callEndedListener(activation, ending);
  becomeInactive(activation);
  stopAllChildren(activation);
  activation.twin?.ended();
  releaseHoldings(activation);
  announceEnd(activation, ending);
  world.key = key;
  world.running = running;
  tidySpec(activation);
}
