import { countTags } from '../../effects/announcer.js';
import { runDueTick } from '../../effects/effect-timing.js';
import { countHolders, releaseEffects } from '../../effects/holders.js';
import type { Tag } from '../../tags/tag-table.js';
import type { Activation } from './activation.js';
import type { AscState } from './asc-state.js';

/** What one task holds on one ASC. That ASC keeps the record, so a restore can release it if the task does not come back. */
export interface Hold {
  readonly target: AscState;
  /** The task's serial number. */
  readonly task: number;
  /** The task's activation. In a restore it is filled in later. */
  activation: Activation | undefined;
  tags: readonly Tag[];
  /** By handle. Empty while the target refuses the effect. */
  effects: number[];
}

/** Puts a hold on its target, and counts its tags. It runs no user code. */
export function placeHold(hold: Hold): void {
  const { target } = hold;
  (target.holds ??= new Set()).add(hold);
  countTags(target, hold.tags, 1);
  target.world.touch(target);
}

export function releaseHold(hold: Hold): void {
  const { target, tags, effects } = hold;
  if (!target.holds?.delete(hold)) return;
  // As at an effect's own expiry, a tick that is due at the very end comes first.
  if (target.world.side.decidesEffects) for (const handle of effects) runDueTick(target.effects.get(handle));
  countTags(target, tags, -1);
  target.world.touch(target);
  target.world.announcer.flush();
  releaseEffects(target, effects);
}

/** One effect has been merged into another, which its holders hold from now on. */
export function moveHolders(asc: AscState, from: number, to: number): void {
  const holders = [...(asc.holds ?? []), ...asc.activations, ...(asc.setGrants?.values() ?? [])];
  for (const { effects = [] } of holders)
    for (let at; (at = effects.indexOf(from)) >= 0;) countHolders(asc, [(effects[at] = to)]);
  asc.holders?.delete(from);
}
