import type { EffectRefusal, EffectResult } from '../../api/effect-types.js';
import { ActiveEffect } from '../active-effect.js';
import type { Application } from '../application.js';
import { applyEffect, findRefusal, lastsNoTime, refused, SPELL } from '../apply-effect.js';
import type { EffectHost } from '../effect-host.js';
import { planHolding } from '../held-modifiers.js';
import { findStack, stacksOnceApplied } from '../stacking.js';
import { workOut } from '../work-out.js';
import { consumeImmunity, findImmunity } from './immunities.js';

function workOutPart(target: EffectHost, part: Application): void {
  workOut(target, part);
  part.workedOut!.set(SPELL, true);
  if (part.rules.duration === undefined) return;
  // This throws for a circular dependency, or for a sum that is not finite.
  planHolding(findStack(target, part) ?? new ActiveEffect(target, 0, part), part, stacksOnceApplied(target, part));
  // A held modifier follows what it reads, which an earlier part may change.
  for (const { magnitude, live } of part.rules.modifiers) if (live.length > 0) part.workedOut!.delete(magnitude);
}

/** Why each part is refused, judged by the target as it is before any of them lands. */
function checkSpell(target: EffectHost, parts: readonly Application[]): (EffectRefusal | undefined)[] {
  const { side } = target.world;
  for (const part of parts) if (side.mayApply(target, part)) workOutPart(target, part);
  const refusals = parts.map((part) =>
    !side.mayApply(target, part)
      ? 'network'
      : (findRefusal(target, part, false) ?? (lastsNoTime(target, part) ? 'duration' : undefined)),
  );
  const landing = parts.filter((_, index) => !refusals[index]);
  const [by] = landing.flatMap((part) => findImmunity(target, part, true) ?? []).sort((a, b) => a.handle - b.handle);
  if (!by) return refusals;
  consumeImmunity(by, landing);
  return refusals.map((reason) => reason ?? 'immune');
}

/**
 * Applies several effects as one spell, and returns a result for each. All are worked out and checked before the first is
 * applied, so a fault throws with nothing changed. The applications must be this target's own.
 */
export function applySpell(target: EffectHost, parts: readonly Application[]): EffectResult[] {
  if (target.destroyed || parts.length === 0) return parts.map(() => refused('destroyed'));
  const { world } = target;
  // Listeners run during the checks too, and may answer with another spell.
  if (!world.cascade.enter(parts[0]!.rules)) return parts.map(() => refused('runaway'));
  let refusals;
  try {
    refusals = checkSpell(target, parts);
  } finally {
    world.cascade.leave();
  }
  for (const watcher of world.watchers)
    refusals.forEach((reason, index) => reason && watcher.effectRefused?.(target, parts[index]!.rules, reason));
  return refusals.map((reason, index) => (reason ? refused(reason) : applyEffect(target, parts[index]!)));
}
