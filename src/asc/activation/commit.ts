import { applyEffect, checkInputs } from '../../effects/apply-effect.js';
import { isOnCooldown } from '../checks/cooldown.js';
import { findUnpaidCost, ownApplication, payCost } from '../checks/cost.js';
import type { Activation } from '../state/activation.js';
import { abort } from './end.js';

export type CommitPart = 'both' | 'cost' | 'cooldown';

export function canCommit(activation: Activation, part: CommitPart): boolean {
  const { spec, event, twin } = activation;
  if (!activation.acts || activation.asc.destroyed) return false;
  // The server ran first, so its payment may be here already, and would fail the check.
  if (twin.serverIsAhead) return true;
  return (part === 'cost' || !isOnCooldown(spec)) && (part === 'cooldown' || !findUnpaidCost(spec, event));
}

/** Checks, then applies the cooldown and the cost. On a client, effects outside a prediction window are left to the server. */
export function commit(activation: Activation, part: CommitPart): boolean {
  const { spec, asc, rules, twin } = activation;
  activation.triedCommit = true;
  if (!canCommit(activation, part)) return false;
  try {
    if (!twin.serverIsAhead) {
      // A cost that cannot be worked out must throw before the cooldown starts.
      if (part === 'both' && rules.charges) checkInputs(asc, ownApplication(spec, rules.charges));
      if (part !== 'cost' && rules.cooldown && !asc.world.ignoreCooldowns)
        applyEffect(asc, ownApplication(spec, rules.cooldown), true);
      if (part !== 'cooldown') payCost(activation);
    }
    if (part !== 'both') return true;
    rules.onCommit?.(activation.api);
  } catch (error) {
    abort(activation, error);
    return false;
  }
  if (asc.events.hears('ability.committed'))
    asc.events.emit({ type: 'ability.committed', ...activation.eventFields() });
  return true;
}
