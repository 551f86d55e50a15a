import { abilityWait, type AbilityWait } from './ability-wait.js';

/** Finishes when another ability ends, cancelled or not. With `repeat` it sends `ability.ended` for each. */
export const waitAbilityEnd: AbilityWait<'ability.ended'> = /* @__PURE__ */ abilityWait(
  'waitAbilityEnd',
  'ability.ended',
);
