import type { AscState } from '../../../asc/state/asc-state.js';
import type { WorldState } from '../../../world/world-state.js';
import type { AscControl } from '../../protocol/asc.js';
import { whyNotCancelled } from '../history/reasons.js';
import { refusalsOf } from './asc-view.js';

function activate(asc: AscState, handle: number): void {
  const result = asc.api.tryActivateAbility(handle);
  if (result.ok) return;
  const others = refusalsOf(asc, handle).map(({ reason }) => reason);
  throw new Error(
    `Refused: ${[...new Set([result.message ?? result.reason, ...others.filter((each) => each !== result.reason)])].join(', ')}`,
  );
}

function cancel({ api, specsByHandle }: AscState, handle: number): void {
  const running = [...(specsByHandle.get(handle)?.activations ?? [])];
  api.cancelAbility(handle);
  const left = running.find(({ state }) => state.active);
  if (left) throw new Error(`${left.rules.id} goes on: ${whyNotCancelled(left)}.`);
}

/** Throws to say why nothing happened. */
export function runAscControl(world: WorldState, control: AscControl): void {
  const asc = world.find(control.asc);
  if (!asc) throw new Error(`There is no ASC "${control.asc}".`);
  if (control.type === 'activate') activate(asc, control.spec);
  else if (control.type === 'cancel') cancel(asc, control.spec);
  else asc.api[control.type]();
}
