import type { AbilityRef } from '../../api/ability-types.js';
import type { Asc } from '../../api/asc-types.js';
import type { ActiveEffect } from '../../effects/active-effect.js';
import { setRemaining } from '../../effects/effect-timing.js';
import { LAST_MOMENT } from '../../kernel/timer.js';
import { finite } from '../../validation/checks.js';
import type { AbilityRules } from '../state/ability-rules.js';
import type { AscState } from '../state/asc-state.js';
import { anyUnder } from '../state/bound-tags.js';
import { findSpec, type Spec } from '../state/spec.js';

export function isOnCooldown({ asc, tags }: Spec): boolean {
  return !asc.world.ignoreCooldowns && asc.tags.hasAny(tags.cooldown);
}

/** The tags of an ability's cooldown. A definition need not be granted, since a cooldown outlasts its spec. */
export function cooldownTagNames(asc: AscState, ability: AbilityRef): ReturnType<Asc['getCooldownTags']> {
  const rules = findSpec(asc, ability)?.rules ?? (typeof ability === 'number' ? undefined : (ability as AbilityRules));
  if (rules) asc.world.admit(rules);
  const cooldowns = rules ? asc.world.current(rules).cooldowns : [];
  return [...new Set(cooldowns.flatMap((each) => asc.world.current(each).grantedTags))];
}

/** The effects that hold one of an ability's cooldown tags, the last to end first. */
function cooldownEffects(asc: AscState, ability: AbilityRef): ActiveEffect[] {
  const tags = asc.world.tags.all(cooldownTagNames(asc, ability));
  if (!asc.tags.hasAny(tags)) return [];
  return [...asc.effects.values()]
    .filter(({ on, grantedTags }) => on && anyUnder(grantedTags, tags))
    .sort((a, b) => b.endsAt - a.endsAt || 0);
}

export function getCooldown(asc: AscState, ability: AbilityRef): ReturnType<Asc['getCooldown']> {
  const { remaining = 0, duration = 0, endsAt = 0 } = cooldownEffects(asc, ability)[0]?.info() ?? {};
  return { remaining, duration, endsAt };
}

export function adjustCooldown(asc: AscState, ability: AbilityRef, deltaMs: number): void {
  const { clock, side } = asc.world;
  const delta = clock.span(finite(deltaMs, 'adjustCooldown', 'deltaMs'));
  const rules = findSpec(asc, ability)?.rules;
  if (rules?.charges && rules.cooldowns.length === 0)
    asc.world.warn(
      `${rules.label} has charges and no cooldown, so adjustCooldown does nothing. Use adjustRecharge.`,
      rules.charges,
    );
  for (const effect of cooldownEffects(asc, ability)) {
    if (side.decidesEffects && effect.expiry && !effect.removed)
      setRemaining(effect, Math.min(effect.expiry.exact - clock.exact + delta, LAST_MOMENT));
  }
}

/** Moves the recharge that is running. Time that is left over after a charge comes back is taken off the next. */
export function adjustRecharge(asc: AscState, ability: AbilityRef, deltaMs: number): void {
  const { clock, side } = asc.world;
  let delta = clock.span(finite(deltaMs, 'adjustRecharge', 'deltaMs'));
  const rules = findSpec(asc, ability)?.rules;
  if (rules && !rules.charges)
    asc.world.warn(
      `${rules.label} has no charges, so adjustRecharge does nothing. Use adjustCooldown.`,
      rules.granting,
    );
  const spent = rules?.charges && asc.stacks?.get(rules.charges)?.get(undefined)?.[0];
  if (!spent || !side.decidesEffects) return;
  // A listener may spend a charge as it comes back, and that one gets none of the surplus.
  for (let left = spent.stacks; left > 0 && delta !== 0 && !spent.removed; left--) {
    const remaining = Math.min(spent.expiry!.exact - clock.exact + delta, LAST_MOMENT);
    setRemaining(spent, remaining);
    delta = Math.min(remaining, 0);
  }
}
