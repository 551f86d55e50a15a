import type { EffectRefusal } from '../api/effect-types.js';
import type { ActiveEffect } from './active-effect.js';
import type { Application } from './application.js';
import { applyFollowOns } from './apply-effect.js';
import type { EffectRules } from './definition/effect-rules.js';
import type { EffectHost } from './effect-host.js';
import { periodOf, restartPeriod, setExpiry } from './effect-timing.js';
import { adoptHolding, planHolding, syncModifiers, type Holding } from './held-modifiers.js';
import { removeEffect } from './remove-effect.js';

/** The running effect that an application would stack onto. */
export function findStack(target: EffectHost, { rules, sourceId }: Application): ActiveEffect | undefined {
  if (!rules.stacking) return undefined;
  return target.stackable
    ?.get(rules)
    ?.find((effect) => rules.stacking!.by === 'target' || effect.application.sourceId === sourceId);
}

/** Gives a running effect new particulars or a new count of stacks, and announces it. */
export function changeHolding(effect: ActiveEffect, holding: Holding): void {
  const { host, stacks: from } = effect;
  if (effect.removed) return;
  adoptHolding(effect, holding);
  host.world.touch(host);
  if (holding.stacks !== from && host.events.hears('effect.stackChanged')) {
    host.events.post({
      type: 'effect.stackChanged',
      ...effect.application.news(host, effect.handle),
      from,
      to: holding.stacks,
    });
  }
  syncModifiers(effect);
  host.world.announcer.flush();
  host.events.deliver();
}

/** When a stack ends, and how long its run is, after one more application. In microseconds. */
export function timeAfterStacking(effect: ActiveEffect, duration: number): readonly [endsAt: number, duration: number] {
  const policy = effect.rules.stacking!.duration ?? 'refresh';
  if (policy === 'never') return [effect.endsAt, effect.duration];
  return policy === 'extend'
    ? [effect.endsAt + duration, effect.duration + duration]
    : [effect.host.world.clock.now + duration, duration];
}

export function addStack(
  effect: ActiveEffect,
  application: Application,
  duration: number,
): ActiveEffect | EffectRefusal {
  const { host } = effect;
  const { limit = Infinity, overflow, period: periodPolicy = 'reset' } = effect.rules.stacking!;
  const overflows = effect.stacks >= limit;
  const overflowEffects = overflows ? (overflow?.effects as EffectRules[] | undefined) : undefined;
  if (overflows && overflow?.deny) {
    applyFollowOns(host, application, overflowEffects);
    if (overflow.clear) removeEffect(effect, false);
    return 'stackLimit';
  }
  // Tags are granted once, so the first spec's are the ones that a query must find.
  application.grantedTags = effect.application.grantedTags;
  const period = periodOf(application, host);
  const holding = planHolding(effect, application, overflows ? limit : effect.stacks + 1);
  if (effect.removed) return effect;
  const [endsAt, length] = timeAfterStacking(effect, duration);
  if (endsAt !== effect.endsAt || effect.expiry?.scheduled)
    setExpiry(effect, endsAt, endsAt === effect.endsAt ? effect.expiry!.order : undefined);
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
    effect.periodStart = effect.nextTick!.at;
    effect.periodsDone = -1;
  }
  changeHolding(effect, holding);
  applyFollowOns(host, application, overflowEffects);
  return effect;
}
