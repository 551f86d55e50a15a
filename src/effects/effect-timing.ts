import { Timer, whole } from '../kernel/timer.js';
import { fail } from '../validation/checks.js';
import type { ActiveEffect } from './active-effect.js';
import type { Application } from './application.js';
import { magnitudeOf } from './definition/magnitude.js';
import { stacksAfterExpiry } from './definition/stack-rules.js';
import type { EffectHost } from './effect-host.js';
import { executeEffect } from './execute-effect.js';
import type { Outcome } from './hits/outcome.js';
import { removeEffect, removeStacks } from './remove-effect.js';

/** In microseconds: Infinity for an infinite effect, and 0 or less for one that must not be applied. */
export function durationOf(application: Application, target: EffectHost): number {
  const { duration } = application.rules;
  if (duration === 'infinite') return Infinity;
  const ms = magnitudeOf(duration!, application, target, 1, 'the duration');
  return ms > 0 ? Math.max(1, target.world.clock.span(ms)) : 0;
}

/** In milliseconds, or 0 for an effect that has none. */
export function periodOf(application: Application, target: EffectHost): number {
  const { period, label } = application.rules;
  if (period === undefined) return 0;
  const ms = magnitudeOf(period, application, target, 1, 'the period');
  return ms >= 0.001 ? ms : fail(label, `the period must be at least 0.001 ms, not ${ms}.`);
}

export function setExpiry(effect: ActiveEffect, at: number, order?: number): void {
  const { world } = effect.host;
  if (at === Infinity) return;
  world.clock.schedule((effect.expiry ??= new Timer(effect, expire)), at, order);
  world.touch(effect.host);
}

/** Changes the time that an effect has left. None left makes it expire now. */
export function setRemaining(effect: ActiveEffect, micros: number): void {
  const { clock } = effect.host.world;
  effect.duration = Math.max(effect.duration, micros);
  if (whole(clock.exact + micros) > clock.now) return setExpiry(effect, clock.exact + micros);
  clock.cancel(effect.expiry);
  expire(effect);
}

export function scheduleTick(effect: ActiveEffect, order?: number): void {
  const { clock } = effect.host.world;
  const at = effect.periodStart + clock.span((effect.periodsDone + 1) * effect.period);
  clock.schedule((effect.nextTick ??= new Timer(effect, tick)), at, order);
}

export function restartPeriod(effect: ActiveEffect): void {
  effect.periodStart = effect.host.world.clock.exact;
  effect.periodsDone = 0;
  scheduleTick(effect);
}

/** Executes a periodic effect once, unless it is inhibited. */
export function runTick(effect: ActiveEffect, outcome?: Outcome): void {
  const { host, rules } = effect;
  if (!effect.on) return;
  // What an execution adds to the data belongs to this tick alone.
  const application = rules.executions.length > 0 ? effect.application.copy() : effect.application;
  host.ticking++;
  try {
    executeEffect(host, application, effect.stacks, outcome);
  } catch (error) {
    host.world.report(error, host);
  } finally {
    host.ticking--;
  }
}

/** A time that recurs is read each time that it starts. If that fails, the last one stands. */
function readAgain(
  { host, rules }: ActiveEffect,
  time: 'duration' | 'period',
  last: number,
  read: () => number,
): number {
  if (typeof rules[time] === 'number' || host.world.clock.replaysVersion1) return last;
  try {
    return read();
  } catch (error) {
    host.world.report(error, host);
    return last;
  }
}

function nextDuration(effect: ActiveEffect): number {
  const { host } = effect;
  return readAgain(effect, 'duration', effect.fullDuration, () =>
    durationOf(host.world.hooks.rechargeNow(effect) ?? effect.application, host),
  );
}

function followPeriod(effect: ActiveEffect): void {
  const period = readAgain(effect, 'period', effect.period, () => periodOf(effect.application, effect.host));
  if (period === effect.period) return;
  effect.period = period;
  effect.periodStart = effect.nextTick!.exact;
  effect.periodsDone = 0;
}

function tick(effect: ActiveEffect): void {
  effect.periodsDone++;
  if (typeof effect.rules.period !== 'number') followPeriod(effect);
  if (effect.removed) return;
  scheduleTick(effect);
  runTick(effect);
}

/** Runs a tick that is due at this moment, ahead of its turn on the clock. */
export function runDueTick(effect: ActiveEffect | undefined): void {
  if (effect?.nextTick && effect.nextTick.at <= effect.host.world.clock.now) tick(effect);
}

const expire = (effect: ActiveEffect): void => effect.host.world.side.expire(effect);

/** Expires an effect in a standalone or a server's world: it goes, or its time restarts as its stacking says. */
export function expireOnAuthority(effect: ActiveEffect): void {
  const { clock } = effect.host.world;
  // A tick that is due at the very end comes first, whichever was scheduled first.
  runDueTick(effect);
  if (effect.removed || effect.expiry!.scheduled) return;
  const stacks = stacksAfterExpiry(effect.rules, effect.stacks);
  const duration = stacks > 0 ? nextDuration(effect) : 0;
  if (duration === 0 || effect.removed) return removeEffect(effect, true);
  setExpiry(effect, clock.exact + duration);
  effect.duration = effect.fullDuration = duration;
  if (stacks < effect.stacks) removeStacks(effect, effect.stacks - stacks);
}
