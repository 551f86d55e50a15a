// Ability sets, `untilEnd` and the holding tasks each hold a stack of an effect. Past the stack limit there are more
// holders than stacks, so a holder that lets go takes a stack only if no other needs it.
import type { EffectResult } from '../api/effect-types.js';
import type { Application } from './application.js';
import { stacksAfterStacking } from './definition/stack-rules.js';
import type { EffectHost } from './effect-host.js';
import { requestRemoval } from './remove-effect.js';
import { findStack } from './stacking.js';

/** Counts a holder of each of these effects. It runs no user code. */
export function countHolders(host: EffectHost, handles: readonly number[]): void {
  for (const handle of handles)
    if (handle) (host.holders ??= new Map()).set(handle, (host.holders.get(handle) ?? 0) + 1);
}

/** Makes the caller a holder of each stack that it has just applied. Returns the handles to pass to `releaseEffects`. */
export function holdApplied(host: EffectHost, application: Application, result: EffectResult): number[] {
  // A full stack that denies more is needed all the same.
  const shares = !result.ok && result.reason === 'stackLimit' && !host.world.clock.replaysVersion1;
  const handle = shares ? findStack(host, application)?.handle : result.handle;
  const handles = handle ? Array<number>(stacksAfterStacking(application, 0)).fill(handle) : [];
  countHolders(host, handles);
  return handles;
}

/** Takes one stack of an effect, unless its holders need them all. */
export function removeUnheldStack(host: EffectHost, handle: number): void {
  const { clock, side } = host.world;
  const effect = host.effects.get(handle);
  if (!effect) return;
  const holders = (host.holders?.get(handle) ?? 0) + (side.holdersOnServer?.(effect) ?? 0);
  if (holders < effect.stacks || clock.replaysVersion1) requestRemoval(effect, 1);
}

/** Counts one holder less, and leaves the stacks alone. */
export function forgetHolder(host: EffectHost, handle: number): void {
  const left = (host.holders?.get(handle) ?? 0) - 1;
  if (left > 0) host.holders!.set(handle, left);
  else host.holders?.delete(handle);
}

export function releaseEffects(host: EffectHost, handles: readonly number[]): void {
  for (const handle of handles) {
    forgetHolder(host, handle);
    removeUnheldStack(host, handle);
  }
}
