import { removeCue } from '../../effects/cues.js';
import { keepLastValues } from '../../effects/effect-spec.js';
import { removeEffect } from '../../effects/remove-effect.js';
import { requestEnd } from '../activation/end.js';
import { forgetInputTags, type AscState } from '../state/asc-state.js';
import { underLock } from '../state/list-lock.js';
import { stopMontage } from '../state/montage.js';
import { removeSpec } from './grant.js';

export function destroy(asc: AscState): void {
  if (asc.destroyed) return;
  asc.destroyed = true;
  keepLastValues(asc);
  forgetInputTags(asc);
  asc.world.forget(asc);
  asc.driver.move('@asc.destroy');
  underLock(asc, () => {
    for (const spec of [...asc.specsByHandle.values()]) removeSpec(spec);
    for (const activation of [...asc.activations])
      requestEnd(activation, activation.cancellable, false, 'the destruction of its ASC');
  });
  finishDestroy(asc);
}

/** An ability that was in mid-step ends after that step, and the removal of its spec comes here again. */
export function finishDestroy(asc: AscState): void {
  if (asc.specsByHandle.size > 0 || asc.dismantled) return;
  asc.dismantled = true;
  for (const effect of [...asc.effects.values()]) removeEffect(effect, false);
  for (const cue of [...(asc.cues ?? [])]) removeCue(asc, cue);
  stopMontage(asc, asc.montage, 'cancelled');
  asc.driver.retire();
  asc.world.touch(asc);
  asc.events.emit({ type: 'asc.destroyed' });
  asc.events.clear();
}
