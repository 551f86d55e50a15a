import { runningEffectWait, type RunningEffectWait } from './effect-wait.js';

/**
 * Finishes when the effect with a handle, or one that matches a query, gains or loses stacks. With `repeat` it sends
 * `effect.stackChanged` each time. Once a handle names no running effect it sends `effect.invalidHandle` and ends.
 */
export const waitEffectStackChange: RunningEffectWait<'effect.stackChanged'> = /* @__PURE__ */ runningEffectWait(
  'waitEffectStackChange',
  'effect.stackChanged',
);
