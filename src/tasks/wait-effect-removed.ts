import { runningEffectWait, type RunningEffectWait } from './effect-wait.js';

/**
 * Finishes when the effect with a handle, or one that matches a query, is removed. With `repeat` it sends
 * `effect.removed` for each. For a handle that names no running effect it sends `effect.invalidHandle` and ends.
 */
export const waitEffectRemoved: RunningEffectWait<'effect.removed'> = /* @__PURE__ */ runningEffectWait(
  'waitEffectRemoved',
  'effect.removed',
);
