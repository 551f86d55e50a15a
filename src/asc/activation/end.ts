// How an activation ends. An end is asked for at any moment, and happens as soon as the activation is not in a step:
// 1. the chart's exit actions, 2. `onEnd`, 3. a late cooldown, timers and tasks, 4. tags, effects, cues and blocks, 5. `ability.ended`.
import type { EndCause } from '../../api/asc-events.js';
import { countTags } from '../../effects/announcer.js';
import { removeCue } from '../../effects/cues.js';
import { releaseEffects } from '../../effects/holders.js';
import type { Lineage } from '../../kernel/cascade.js';
import { without } from '../../kernel/lists.js';
import { runLifecycle } from '../../machines/lifecycle-table.js';
import type { Activation, Ending } from '../state/activation.js';
import { holdBlocks } from '../state/blocks.js';
import { endCauses, type EndCauseName, type EndMeaning } from '../state/end-causes.js';
import { startOwedCooldowns } from './late-cooldown.js';

/** The steps of an end, in order, under the prediction key that it was asked for under. */
function finishEnd(activation: Activation): void {
  const { world } = activation;
  world.inFrame(activation.outcome!.key, activation, takeEndSteps, activation);
  world.hooks.afterEnd(activation);
}

function takeEndSteps(activation: Activation): void {
  const { instance, outcome } = activation;
  if (instance?.activation === activation) instance.exit(outcome!.cancelled);
  moveActivation(activation, 'exited');
  moveActivation(activation, 'closed');
  moveActivation(activation, 'released');
}

function callOnEnd({ rules, spec, outcome, api }: Activation): void {
  if (rules.onEnd) spec.contain(() => rules.onEnd!(outcome!.cancelled, api), undefined);
}

function becomeInactive(activation: Activation): void {
  const { spec, asc, instance } = activation;
  spec.activations = without(spec.activations, activation);
  asc.activations.delete(activation);
  if (activation.namesToEnd || activation.namesToCancel) asc.world.nameRequests.delete(activation);
  activation.mailbox = undefined;
  if (instance?.activation === activation) instance.vacate();
}

function releaseTasks(activation: Activation): void {
  const { instance, onEnded, outcome } = activation;
  instance?.clearTimers(activation);
  startOwedCooldowns(activation);
  activation.onEnded = undefined;
  if (onEnded)
    activation.spec.contain(() => onEnded({ cancelled: outcome!.cancelled, output: outcome!.output }), undefined);
  becomeInactive(activation);
  instance?.stopChildren(activation);
  activation.twin.ended();
}

function releaseHoldings(activation: Activation): void {
  const { asc, effects, cues } = activation;
  countTags(asc, activation.ownedTags, -1);
  asc.world.announcer.flush();
  if (effects) releaseEffects(asc, effects);
  if (cues) for (const cue of cues) removeCue(asc, cue);
  holdBlocks(activation, false);
}

function publicCause({ cause, culprit }: Ending): EndCause {
  const { kind } = endCauses[cause];
  if (typeof culprit === 'object') return { kind, reason: culprit.reason, tags: culprit.tags } as EndCause;
  return (culprit === undefined ? { kind } : { kind, id: culprit }) as EndCause;
}

function announceEnd(activation: Activation): void {
  const { asc, spec, rules } = activation;
  const { cancelled, output, finished } = activation.outcome!;
  activation.event = undefined;
  spec.activeCount--;
  spec.announce('spec.changed');
  const unpaid =
    finished &&
    !activation.triedCommit &&
    (rules.cost || rules.cooldown || rules.charges || rules.additionalCosts.length > 0);
  if (unpaid) asc.world.warn(`${rules.label} has a cost or a cooldown, but finished without trying to commit.`, rules);
  if (asc.events.hears('ability.ended'))
    asc.events.emit({
      type: 'ability.ended',
      ...activation.eventFields(),
      cancelled,
      cause: publicCause(activation.outcome!),
      output,
    });
}

/** Sends an event to an activation's lifecycle chart. */
export const moveActivation = runLifecycle<Activation>({
  finishEnd,
  callOnEnd,
  releaseTasks,
  releaseHoldings,
  announceEnd,
});

/** Whether an ordinary cancel would end it now. */
export const canBeCancelled = ({ state, cancellable, twin }: Activation): boolean =>
  state.active && cancellable && twin.mayEnd;

/**
 * Asks for an end. It happens now, or right after the step that the activation is in. `culprit` is the id of the
 * ability, effect or tag behind the cause, or the check that failed.
 */
export function requestEnd(
  activation: Activation,
  cause: EndCauseName,
  culprit?: Ending['culprit'],
  output?: unknown,
): void {
  const { cancels, refusable, by }: EndMeaning = endCauses[cause];
  if (!activation.state.active) return;
  const { asc, rules, world } = activation;
  if (refusable && !canBeCancelled(activation)) {
    for (const watcher of world.watchers) watcher.cancelRefused?.(activation, cause, culprit);
    return;
  }
  const { key, running } = world;
  const cancelled = cancels === 'ifCancellable' ? activation.cancellable : cancels;
  if (cancelled && rules.logCancellation) {
    const caller = running && running !== activation ? `, in the ability "${running.rules.id}"` : '';
    world.warn(
      `${rules.label} on ${asc.label} was cancelled by ${by}${typeof culprit === 'string' ? ` "${culprit}"` : ''}${caller}.`,
    );
    // The game's `onWarning` may have ended it.
    if (!activation.state.active) return;
  }
  activation.outcome = { cause, culprit, cancelled, key, finished: !cancelled && running === activation, output };
  moveActivation(activation, 'endRequested');
}

/** User code has thrown: this one activation is cancelled, cancellable or not. */
export function abort(activation: Activation, error: unknown): void {
  const { idle } = activation.state;
  // The report is made inside a step, so that `onError` finds the activation marked, and still whole.
  if (idle) moveActivation(activation, 'step');
  requestEnd(activation, 'error');
  activation.world.report(error, activation.asc, activation.rules);
  if (idle) moveActivation(activation, 'stepped');
}

/** Counts a step of an activation that these causes have led to. One that is part of an endless loop is cancelled instead. */
export function takeTurn(activation: Activation, ancestors: Lineage | undefined): boolean {
  const lineage = activation.world.cascade.turn(ancestors, activation.rules, activation);
  if (lineage) activation.lineage = lineage;
  else requestEnd(activation, 'runaway');
  return lineage !== undefined;
}
