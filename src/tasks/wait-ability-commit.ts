import { abilityWait, type AbilityWait } from './ability-wait.js';

/** Finishes when an ability commits, its own too. With `repeat` it sends `ability.committed` for each. */
export const waitAbilityCommit: AbilityWait<'ability.committed'> = /* @__PURE__ */ abilityWait(
  'waitAbilityCommit',
  'ability.committed',
);
