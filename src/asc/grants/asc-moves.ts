// The actions with which an ASC's chart takes it apart, and the calls that move an ASC along that chart.
import { removeCue } from '../../effects/cues.js';
import { keepLastValues } from '../../effects/effect-spec.js';
import { removeEffect } from '../../effects/remove-effect.js';
import type { AscMove } from '../../machines/asc-lifecycle.js';
import { takeMove } from '../../machines/lifecycle-table.js';
import { forgetBufferedPress, forgetInputTags, type AscState } from '../state/asc-state.js';
import { stopMontage } from '../state/montage.js';

function leaveWorld(asc: AscState): void {
  keepLastValues(asc);
  forgetInputTags(asc);
  forgetBufferedPress(asc);
  asc.world.forget(asc);
}

function dismantle(asc: AscState): void {
  for (const effect of [...asc.effects.values()]) removeEffect(effect, false);
  for (const cue of [...(asc.cues ?? [])]) removeCue(asc, cue);
  stopMontage(asc, asc.montage, 'cancelled');
  asc.driver.retire();
  asc.events.emit({ type: 'asc.destroyed' });
  asc.events.close();
}

const actions = { leaveWorld, dismantle };

/** Sends one of its own events to an ASC's chart. */
export function moveAsc(asc: AscState, type: AscMove): void {
  // The state is written before inspectors hear of the event, since one may give the ASC a command.
  const due = takeMove(asc, type) as readonly (keyof typeof actions)[];
  asc.driver.showEvent({ type });
  for (const name of due) actions[name](asc);
  asc.world.touch(asc);
}

/** Sets the owner and the avatar of a living ASC. It is ready while it has both. */
export function setActorInfo(asc: AscState, owner: unknown, avatar: unknown): void {
  asc.owner = owner;
  asc.avatar = avatar;
  asc.world.bodyChanged(asc);
  asc.world.touch(asc);
  const lacking = owner === null || avatar === null;
  if (lacking !== asc.state.noAvatar) moveAsc(asc, lacking ? '@asc.avatarCleared' : '@asc.avatarSet');
}

/** A destroyed ASC is dismantled when its last spec has gone, which waits for any ability that was in mid-step. */
export function dismantleIfEmpty(asc: AscState): void {
  if (asc.destroyed && !asc.state.dismantled && asc.specsByHandle.size === 0) moveAsc(asc, '@asc.lastSpecGone');
}
