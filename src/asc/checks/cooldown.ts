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
  const cooldown = rules && asc.world.current(rules).cooldown;
  return cooldown ? [...asc.world.current(cooldown).grantedTags] : [];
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
  for (const effect of cooldownEffects(asc, ability)) {
    if (side.decidesEffects && effect.expiry && !effect.removed)
      setRemaining(effect, Math.min(effect.expiry.exact - clock.exact + delta, LAST_MOMENT));
  }
}
