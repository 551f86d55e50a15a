import type { Activation } from './activation.js';
import type { AscState } from './asc-state.js';
import { cancelActivation } from './cancel.js';
import { activationGroup } from './define-ability.js';
import type { ActivationGroup } from './definition-types.js';

export function findGroupBlocker(asc: AscState, except?: Activation): Activation | undefined {
  for (const other of asc.activations) if (other.group === 'exclusiveBlocking' && other !== except) return other;
  return undefined;
}

export function isGroupBlocked(asc: AscState, group: ActivationGroup, except: Activation | undefined): boolean {
  return group !== 'independent' && findGroupBlocker(asc, except) !== undefined;
}

/** An ability of either exclusive kind replaces every replaceable one. */
export function replaceOthers(activation: Activation): void {
  if (activation.group === 'independent') return;
  for (const other of [...activation.asc.activations]) {
    if (other !== activation && other.group === 'exclusiveReplaceable')
      cancelActivation(other, `the ability "${activation.rules.id}"`);
  }
}

export function changeActivationGroup(activation: Activation, group: ActivationGroup): boolean {
  activationGroup(group, activation.label, 'group');
  if (activation.ending) return false;
  if (group === activation.group) return true;
  if (
    isGroupBlocked(activation.asc, group, activation) ||
    (group === 'exclusiveReplaceable' && !activation.cancellable)
  )
    return false;
  activation.group = group;
  activation.asc.world.touch(activation.asc);
  replaceOthers(activation);
  return true;
}
