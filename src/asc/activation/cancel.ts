import type { Tag } from '../../tags/tag-table.js';
import { flag } from '../../validation/checks.js';
import type { Activation } from '../state/activation.js';
import type { AscState } from '../state/asc-state.js';
import { anyUnder } from '../state/bound-tags.js';
import type { EndCauseName } from '../state/end-causes.js';
import { underLock } from '../state/list-lock.js';
import { requestEnd } from './end.js';

/** Cancels under the list lock, and from a copy of the list, so that what starts on the way is spared. */
export function cancelWhere(
  asc: AscState,
  matches: (activation: Activation) => boolean,
  cause: EndCauseName,
  culprit?: string,
): void {
  if (asc.activations.size === 0) return;
  underLock(asc, () => {
    for (const activation of [...asc.activations].filter(matches)) requestEnd(activation, cause, culprit);
  });
}

export const hasAnyTag = ({ spec }: Activation, tags: readonly Tag[]): boolean => anyUnder(spec.tags.tags, tags);

export function setCanBeCancelled(activation: Activation, cancellable: boolean): void {
  const { asc, rules } = activation;
  if (
    flag(cancellable, rules.label, 'cancellable') === activation.cancellable ||
    !activation.state.active ||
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
  asc.events.emit({ type: 'ability.cancellableChanged', ...activation.eventFields(), cancellable });
}
