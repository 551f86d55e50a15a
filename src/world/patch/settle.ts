import type { AscState } from '../../asc/state/asc-state.js';
import { moveHolders } from '../../asc/state/holds.js';
import type { ActiveEffect } from '../../effects/active-effect.js';
import { setExpiry } from '../../effects/effect-timing.js';
import { placeTerms, syncModifiers } from '../../effects/held-modifiers.js';
import { shieldWithStacks } from '../../effects/hits/shields.js';
import { progressOf } from '../../effects/restore-effect.js';
import { changeHolding } from '../../effects/stacking.js';
import { isOutOfStep, reviewEffect } from '../../effects/switch-effect.js';
import { settleAttributes } from './fit-attributes.js';
import { clearUpAfter, fitMagnitudes, takeOff } from './fit-effect.js';
import type { Patch } from './patch.js';

/** Effects that a new definition makes one stack are merged into the oldest, which lasts as long as the longest. */
function mergeStacks(patch: Patch, asc: AscState): void {
  for (const sharing of [...(asc.stacks?.values() ?? [])].flatMap((byKey) => [...byKey.values()])) {
    const [oldest, ...others] = [...sharing].sort((a, b) => a.handle - b.handle) as [ActiveEffect, ...ActiveEffect[]];
    for (const other of others) {
      const stacks = Math.min(oldest.stacks + other.stacks, oldest.rules.stacking!.limit ?? Infinity);
      if (other.endsAt > oldest.endsAt) setExpiry(oldest, other.expiry!.exact);
      discardEffect(patch, other);
      moveHolders(asc, other.handle, oldest.handle);
      const both = oldest.shield && { ...oldest.shield, left: oldest.shield.left + (other.shield?.left ?? 0) };
      const shield = shieldWithStacks(oldest.rules, both, stacks);
      changeHolding(oldest, { application: oldest.application, magnitudes: oldest.magnitudes, stacks, shield });
    }
    if (others.length === 0 || !patch.refresh) continue;
    // A magnitude may read the number of stacks.
    const merged = progressOf(oldest);
    patch.world.contain(
      () => changeHolding(oldest, { ...merged, magnitudes: fitMagnitudes(patch, asc, merged, []) }),
      asc,
    );
  }
}

/** Takes an effect off now, and tells of it when its ASC has been settled. */
export function discardEffect(patch: Patch, effect: ActiveEffect): void {
  const { handle, application, cues } = progressOf(effect);
  const asc = effect.host as AscState;
  takeOff(patch, effect);
  patch.review(asc).repairs.push(() => {
    clearUpAfter(asc, handle, cues);
    asc.events.emit({ type: 'effect.removed', ...application.eventFields(asc, handle), expired: false });
  });
}

/** Places an effect's modifiers as they will be once it is switched. A maximum that fell only on the way would cost a pool its base. */
function placeSwitched(effect: ActiveEffect): void {
  effect.on = !effect.on;
  placeTerms(effect);
  effect.on = !effect.on;
}

/** Makes the values, limits and inhibition of every ASC that a patch has reached what the new definitions say. `swap` puts those in place, and all is announced as one change. */
export function settleValues(patch: Patch, swap: () => void): void {
  const { world, reviews } = patch;
  world.announcer.together(() => {
    swap();
    for (const [asc, { attributes }] of reviews) {
      if (asc.destroyed || !world.side.decidesEffects) continue;
      const switching = [...asc.effects.values()].filter(isOutOfStep);
      switching.forEach(placeSwitched);
      mergeStacks(patch, asc);
      settleAttributes(asc, attributes);
      for (const effect of [...asc.effects.values()]) if (isOutOfStep(effect)) reviewEffect(effect);
      // One switch may have made another needless.
      switching.forEach(syncModifiers);
    }
  });
}

/** Then cues, grants and passives follow. */
export function runRepairs({ world, reviews }: Patch): void {
  for (const [asc, { repairs }] of reviews) for (const repair of repairs) world.contain(repair, asc);
}
