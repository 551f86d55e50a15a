import type { Tag } from '../../tags/tag-table.js';
import { flag } from '../../validation/checks.js';
import { clientMayEnd } from '../checks/net-policy.js';
import type { Activation } from '../state/activation.js';
import type { AscState } from '../state/asc-state.js';
import { anyUnder } from '../state/bound-tags.js';
import { underLock } from '../state/list-lock.js';
import { requestEnd } from './end.js';

/** Whether this side may cut an activation short. A client may always stop what runs on it alone. */
export function mayEnd({ twin, rules }: Activation): boolean {
  return twin?.side !== 'client' || clientMayEnd(rules);
}

/** `by` names the cause, for `logCancellation`. */
export function cancelActivation(activation: Activation, by: string): void {
  if (activation.cancellable && mayEnd(activation)) requestEnd(activation, true, true, by);
}

/** Cancels under the list lock, and from a copy, so what starts on the way is spared. */
export function cancelWhere(asc: AscState, by: string, matches: (activation: Activation) => boolean): void {
  if (asc.activations.size === 0) return;
  underLock(asc, () => {
    for (const activation of [...asc.activations].filter(matches)) cancelActivation(activation, by);
  });
}

export function cancelByTags(asc: AscState, tags: readonly Tag[], by: string, except?: Activation): void {
  cancelWhere(asc, by, (activation) => activation !== except && anyUnder(activation.spec.tags.tags, tags));
}

export function setCanBeCancelled(activation: Activation, cancellable: boolean): void {
  const { asc, rules } = activation;
  if (
    flag(cancellable, rules.label, 'cancellable') === activation.cancellable ||
    activation.ending ||
    rules.instancing === 'nonInstanced'
  )
    return;
  if (activation.group === 'exclusiveReplaceable') {
    return asc.world.warn(
      `${rules.label} is exclusiveReplaceable, so it stays cancellable. Change its activation group first.`,
    );
  }
  activation.cancellable = cancellable;
  asc.world.touch(asc);
  asc.events.emit({ type: 'ability.cancellableChanged', ...activation.news(), cancellable });
}
