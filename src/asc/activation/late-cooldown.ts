import { applyEffect } from '../../effects/apply-effect.js';
import { isOnCooldown } from '../checks/cooldown.js';
import { ownApplication } from '../checks/cost.js';
import type { Activation } from '../state/activation.js';

/** Starts the cooldowns that a commit has put off until the end, before anything can start the ability again. */
export function startOwedCooldowns(activation: Activation): void {
  const { spec, asc, world, twin } = activation;
  if (!activation.owesCooldown || world.ignoreCooldowns || asc.destroyed) return;
  // When the server's copy runs first, its cooldown may be here already.
  if (twin.serverIsAhead && isOnCooldown(spec)) return;
  const start = (): void => {
    for (const cooldown of spec.rules.cooldowns)
      spec.contain(() => void applyEffect(asc, ownApplication(spec, cooldown), true), undefined);
  };
  if (twin.predictEnd) twin.predictEnd(start);
  else start();
}
