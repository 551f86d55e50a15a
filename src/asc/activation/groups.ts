import type { ActivationGroup } from '../../api/definition-types.js';
import { isGroupBlocked } from '../checks/group-blocks.js';
import { activationGroup } from '../state/ability-rules.js';
import type { Activation } from '../state/activation.js';
import { requestEnd } from './end.js';

/** An ability of either exclusive kind replaces every replaceable one. */
export function replaceOthers(activation: Activation): void {
  if (activation.group === 'independent') return;
  for (const other of [...activation.asc.activations]) {
    if (other !== activation && other.group === 'exclusiveReplaceable')
      requestEnd(other, 'otherAbility', activation.rules.id);
  }
}

export function changeActivationGroup(activation: Activation, group: ActivationGroup): boolean {
  activationGroup(group, activation.label, 'group');
  if (!activation.state.active) return false;
  if (group === activation.group) return true;
  if (
    isGroupBlocked(activation.asc, group, activation) ||
    (group === 'exclusiveReplaceable' && !activation.cancellable)
  )
    return false;
  activation.group = group;
  activation.world.touch(activation.asc);
  replaceOthers(activation);
  return true;
}
