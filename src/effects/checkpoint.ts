import type { ActiveEffect } from './active-effect.js';
import type { Application } from './application.js';
import type { EffectHost } from './effect-host.js';
import { scheduleTick, setExpiry } from './effect-timing.js';
import { changeHolding, findStack } from './stacking.js';

/** Returns what puts a stack's count, numbers and times back as they are now. */
function stackCheckpoint(effect: ActiveEffect): () => void {
  const { application, magnitudes, stacks, shield, duration, fullDuration, period, periodStart, periodsDone } = effect;
  const endsAt = effect.expiry?.exact ?? Infinity;
  return () => {
    if (effect.removed) return;
    Object.assign(effect, { duration, fullDuration, period, periodStart, periodsDone });
    setExpiry(effect, endsAt);
    if (period > 0) scheduleTick(effect);
    changeHolding(effect, { application, magnitudes, stacks, shield });
  };
}

/**
 * Returns what takes back the part of these applications that removing their effects would not: what they execute on base
 * values, and what they add to a stack that is already there.
 */
export function checkpoint(host: EffectHost, applications: readonly Application[]): () => void {
  const stacks = applications.flatMap((application) => findStack(host, application) ?? []).map(stackCheckpoint);
  const bases = Array.from(host.attributes.values(), (attribute) => [attribute, attribute.base] as const);
  return () => {
    for (const restore of stacks) restore();
    // Twice, since a bound may come back only after the attribute that it clamps.
    for (const [attribute, base] of [...bases, ...bases])
      if (attribute.base !== base) attribute.recompute(undefined, base);
    host.world.announcer.flush();
  };
}
