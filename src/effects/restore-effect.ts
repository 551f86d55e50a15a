import { nothing } from '../kernel/lists.js';
import { ActiveEffect, storeEffect } from './active-effect.js';
import type { LastingCue } from './cues.js';
import type { EffectHost } from './effect-host.js';
import { scheduleTick, setExpiry } from './effect-timing.js';
import { adoptHolding, type Holding } from './held-modifiers.js';
import { setGrants } from './switch-effect.js';

/** A running effect as a save has it. Times are microseconds, and each deadline comes with its order on the clock. */
export interface EffectProgress extends Holding {
  readonly handle: number;
  readonly on: boolean;
  readonly cues: readonly LastingCue[];
  readonly time:
    | { readonly duration: number; readonly fullDuration: number; readonly ends: readonly [at: number, order?: number] }
    | undefined;
  readonly period:
    | { readonly ms: number; readonly start: number; readonly done: number; readonly order: number | undefined }
    | undefined;
}

/** Puts a running effect back on its ASC. It runs no user code, and places no modifier yet. */
export function restoreEffect(host: EffectHost, progress: EffectProgress): ActiveEffect {
  const { time, period } = progress;
  const effect = new ActiveEffect(host, progress.handle, progress.application);
  effect.cues = progress.cues;
  effect.announced = true;
  adoptHolding(effect, progress);
  storeEffect(effect);
  if (time) {
    effect.duration = time.duration;
    effect.fullDuration = time.fullDuration;
    setExpiry(effect, ...time.ends);
  }
  if (period) {
    effect.period = period.ms;
    effect.periodStart = period.start;
    effect.periodsDone = period.done;
    scheduleTick(effect, period.order);
  }
  if (progress.on) setGrants(effect, true);
  return effect;
}

/** A running effect in the form that `restoreEffect` takes. */
export function progressOf(effect: ActiveEffect): EffectProgress {
  const { handle, application, magnitudes, stacks, on, cues, duration, fullDuration, expiry, nextTick } = effect;
  return {
    handle,
    application,
    magnitudes,
    stacks,
    shield: effect.shield,
    on,
    cues: on ? cues : nothing,
    time: expiry && { duration, fullDuration, ends: [expiry.exact, expiry.order] },
    period: nextTick && {
      ms: effect.period,
      start: effect.periodStart,
      done: effect.periodsDone,
      order: nextTick.order,
    },
  };
}
