import type { EffectRefusal } from '../api/effect-types.js';
import { whole } from '../kernel/timer.js';
import type { ActiveEffect } from './active-effect.js';
import type { Application } from './application.js';
import { applyFollowOns } from './apply-effect.js';
import type { EffectRules } from './definition/effect-rules.js';
import { deniesOverflow, isFull, runAfterStacking, stackKey, stacksAfterStacking } from './definition/stack-rules.js';
import type { EffectHost } from './effect-host.js';
import { periodOf, restartPeriod, setExpiry } from './effect-timing.js';
import { adoptHolding, planHolding, syncModifiers, type Holding } from './held-modifiers.js';
import { shieldAfterApplying } from './hits/shields.js';
import { removeEffect } from './remove-effect.js';

/** The running effect that an application would stack onto. */
export function findStack(target: EffectHost, application: Application): ActiveEffect | undefined {
  return target.stacks?.get(application.rules)?.get(stackKey(application))?.[0];
}

/** How many stacks the effect would have after an application. */
export const stacksOnceApplied = (target: EffectHost, application: Application): number =>
  stacksAfterStacking(application, findStack(target, application)?.stacks ?? 0);

/** Gives a running effect new particulars or a new count of stacks, and announces it. */
export function changeHolding(effect: ActiveEffect, holding: Holding): void {
  const { host, stacks: from } = effect;
  if (effect.removed) return;
  adoptHolding(effect, holding);
  host.world.touch(host);
  if (holding.stacks !== from && host.events.hears('effect.stackChanged')) {
    host.events.post({
      type: 'effect.stackChanged',
      ...effect.application.eventFields(host, effect.handle),
      from,
      to: holding.stacks,
    });
  }
  syncModifiers(effect);
  host.world.announcer.flush();
  host.events.deliver();
}

/** `amount` is what the application absorbs, if it is a shield. */
export function addStack(
  effect: ActiveEffect,
  application: Application,
  duration: number,
  amount: number | undefined,
): ActiveEffect | EffectRefusal {
  const { host, rules, stacks } = effect;
  const { overflow, period: periodPolicy = 'reset' } = rules.stacking!;
  const overflowEffects = isFull(rules, stacks) ? (overflow?.effects as EffectRules[] | undefined) : undefined;
  if (deniesOverflow(rules, stacks)) {
    applyFollowOns(host, application, overflowEffects);
    if (overflow!.clear) removeEffect(effect, false);
    return 'stackLimit';
  }
  // A stack grants its tags only when it is first applied, so it keeps the first application's `grantedTags`.
  application.grantedTags = effect.application.grantedTags;
  const period = periodOf(application, host);
  const count = stacksAfterStacking(application, effect.stacks);
  const holding = planHolding(
    effect,
    application,
    count,
    shieldAfterApplying(application, effect.shield, amount, count),
  );
  if (effect.removed) return effect;
  const before = { endsAt: effect.expiry?.exact ?? Infinity, duration: effect.duration };
  const { endsAt, duration: length } = runAfterStacking(rules, before, host.world.clock.exact, duration);
  const moves = whole(endsAt) !== effect.endsAt;
  if (moves || effect.expiry?.scheduled) setExpiry(effect, endsAt, moves ? undefined : effect.expiry!.order);
  effect.duration = length;
  effect.fullDuration = duration;
  effect.key = host.world.key;
  effect.announced = false;
  if (period > 0 && periodPolicy === 'reset') {
    effect.period = period;
    restartPeriod(effect);
  } else if (period !== effect.period) {
    // The tick that is already due keeps its time, and the new period counts from there.
    effect.period = period;
    effect.periodStart = effect.nextTick!.exact;
    effect.periodsDone = -1;
  }
  changeHolding(effect, holding);
  applyFollowOns(host, application, overflowEffects);
  return effect;
}
