import { startCue } from '../../effects/cues.js';
import { anything, shape } from '../../validation/checks.js';
import type { AscState } from '../state/asc-state.js';
import { underLock } from '../state/list-lock.js';
import { stopMontage } from '../state/montage.js';
import { setActorInfo } from './asc-moves.js';
import { tryAutomatically } from './triggers.js';

export function initAbilityActorInfo(asc: AscState, info: { owner?: unknown; avatar?: unknown }): void {
  const { owner = asc.owner, avatar = asc.avatar } = shape<typeof info>({ owner: anything, avatar: anything })(
    info,
    'initAbilityActorInfo',
    '',
  );
  if (asc.destroyed) return;
  const before = asc.avatar;
  setActorInfo(asc, owner, avatar);
  if (avatar === before) return;

  stopMontage(asc, asc.montage, 'interrupted');
  if (avatar === null) return;
  for (const cue of [...(asc.cues ?? [])]) startCue(asc, cue);
  underLock(asc, () => {
    for (const spec of asc.specs) {
      if (asc.avatar !== avatar || spec.state.pendingRemoval) continue;
      if (spec.rules.onAvatarSet) spec.runHook(() => spec.rules.onAvatarSet!(spec.context()), undefined);
      tryAutomatically(spec);
    }
  });
}
