import { requestEnd } from '../activation/end.js';
import type { AscState } from '../state/asc-state.js';
import { underLock } from '../state/list-lock.js';
import { dismantleIfEmpty, moveAsc } from './asc-moves.js';
import { removeSpec } from './spec-moves.js';

/** Ends everything that an ASC has, and takes it out of its world. */
export function destroy(asc: AscState): void {
  if (asc.destroyed) return;
  moveAsc(asc, '@asc.destroy');
  underLock(asc, () => {
    for (const spec of [...asc.specsByHandle.values()]) removeSpec(spec);
    for (const activation of [...asc.activations]) requestEnd(activation, 'destroyed');
  });
  dismantleIfEmpty(asc);
}
