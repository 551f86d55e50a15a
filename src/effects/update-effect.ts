import type { EffectChanges } from '../api/effect-types.js';
import { fail, finite, recordOf, shape } from '../validation/checks.js';
import type { EffectHost } from './effect-host.js';
import { setRemaining } from './effect-timing.js';
import { planHolding } from './held-modifiers.js';
import { removeIfSpent, resizeShield } from './hits/shields.js';
import { changeHolding } from './stacking.js';

const changesShape = shape<EffectChanges>({ level: finite, setByCaller: recordOf(finite), remaining: finite });

export function updateEffect(host: EffectHost, handle: number, changes: EffectChanges): boolean {
  const { level, setByCaller, remaining } = changesShape(changes, 'updateEffect', '');
  const effect = host.effects.get(handle);
  if (!effect || !host.world.side.decidesEffects) return false;
  if (remaining !== undefined && !effect.expiry)
    fail(effect.label, 'an infinite effect has no remaining time to change.');
  if (level !== undefined || setByCaller) {
    const application = effect.application.copy();
    application.level = level ?? application.level;
    application.setByCaller = { ...application.setByCaller, ...setByCaller };
    const shield = resizeShield(host, application, effect.shield, effect.stacks);
    changeHolding(effect, planHolding(effect, application, effect.stacks, shield));
    removeIfSpent(effect);
  }
  if (remaining !== undefined && !effect.removed) setRemaining(effect, host.world.clock.span(remaining));
  return true;
}
