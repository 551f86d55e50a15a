import { abilityWait, type AbilityWait } from './ability-wait.js';

/** Finishes when an ability starts. With `repeat` it sends `ability.activated` for each. */
export const waitAbilityActivate: AbilityWait<'ability.activated'> = /* @__PURE__ */ abilityWait(
  'waitAbilityActivate',
  'ability.activated',
);
