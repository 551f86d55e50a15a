import type { Application } from './application.js';
import { checkInputs, mayApply } from './apply-effect.js';
import type { EffectHost } from './effect-host.js';
import { durationOf, periodOf } from './effect-timing.js';
import { checkSteps, planSteps } from './execute-effect.js';
import { heldMagnitudes } from './held-modifiers.js';
import { shieldAmount } from './hits/shields.js';
import { stacksOnceApplied } from './stacking.js';

/**
 * Runs all of the game's code that applying an effect needs, and keeps the results on the application. It throws for
 * whatever would make the application throw, and changes nothing. Several effects that belong together are all worked out
 * before the first is applied.
 */
export function workOut(target: EffectHost, application: Application): void {
  const { rules } = application;
  application.workedOut = new Map();
  checkInputs(target, application);
  if (rules.canApply) application.workedOut.set(rules.canApply, mayApply(target, application));
  if (rules.duration === undefined) return checkSteps(planSteps(target, application, 1), application);
  durationOf(application, target);
  periodOf(application, target);
  const stacks = stacksOnceApplied(target, application);
  heldMagnitudes(target, application, stacks);
  shieldAmount(target, application, stacks);
}
