import type { EffectQuery } from '../api/effect-types.js';
import { unstoreEffect, type ActiveEffect } from './active-effect.js';
import { announceStored, applyFollowOns } from './apply-effect.js';
import { matchesEffect } from './definition/effect-query.js';
import type { EffectHost } from './effect-host.js';
import { planHolding, dropDependencies, type Holding } from './held-modifiers.js';
import { shieldWithStacks } from './hits/shields.js';
import { changeHolding } from './stacking.js';
import { switchOff } from './switch-effect.js';

export function findEffects(host: EffectHost, query: EffectQuery): ActiveEffect[] {
  return [...host.effects.values()].filter((effect) =>
    matchesEffect(host.world, query, effect.application.eventFields(host, effect.handle)),
  );
}

/** Removes an effect with all its stacks. `effect.removed` follows once its modifiers and tags are gone. */
export function removeEffect(effect: ActiveEffect, expired: boolean): void {
  if (effect.removed) return;
  const { host, application } = effect;
  unstoreEffect(effect);
  dropDependencies(effect);
  switchOff(effect);
  announceStored(effect);
  if (host.events.hears('effect.removed'))
    host.events.emit({ type: 'effect.removed', ...application.eventFields(host, effect.handle), expired });
  const { followOn } = effect.rules;
  if (followOn && host.world.side.decidesEffects)
    applyFollowOns(host, application, expired ? followOn.expired : followOn.removed);
}

export function removeStacks(effect: ActiveEffect, count: number): void {
  if (count >= effect.stacks) return removeEffect(effect, false);
  const stacks = effect.stacks - count;
  const shield = shieldWithStacks(effect.rules, effect.shield, stacks);
  let holding: Holding = { application: effect.application, magnitudes: effect.magnitudes, stacks, shield };
  try {
    holding = planHolding(effect, effect.application, stacks, shield);
  } catch (error) {
    // A removal cannot be refused, so the old magnitudes stand.
    effect.host.world.report(error, effect.host);
  }
  changeHolding(effect, holding);
}

/** A game's request to remove an effect, which a client can only predict. */
export function requestRemoval(effect: ActiveEffect | undefined, stacks = Infinity): boolean {
  return effect !== undefined && !effect.removed && effect.host.world.side.removeEffect(effect, stacks);
}
