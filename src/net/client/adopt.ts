import { findStack } from '../../effects/stacking.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import type { EffectState, Replica, ServerEffect } from './replica.js';

/** Gives an effect that listeners have not met yet the handle of a predicted one, unless another has that. */
function inherit({ asc, effects }: Replica, heir: ServerEffect, handle: number): void {
  if (!asc.effects.has(heir.handle) && ![...effects.values()].some((other) => other.handle === handle))
    heir.handle = handle;
}

/**
 * Gives a server's stack the handle of the predicted one that it matches, whatever its key, since an ASC holds only one
 * such stack.
 */
function adoptStacks(replica: Replica): void {
  const { asc, effects, predictions } = replica;
  for (const effect of effects.values()) {
    const stack = findStack(asc, effect.application);
    if (stack && predictions.some((each) => each.kind === 'apply' && each.effect.handle === stack.handle))
      inherit(replica, effect, stack.handle);
  }
}

/**
 * Takes the predictions of answered keys off a replica. What the server made under an accepted key takes the place of
 * what was predicted under it, with the same handle and the same running cue, so nothing ends or starts twice.
 */
export function settlePredictions(replica: Replica, answered: ReadonlyMap<number, boolean>): void {
  const { effects, cues, header } = replica;
  if (replica.predictions.length === 0) return;
  adoptStacks(replica);
  const taken = new Set<ServerEffect>();
  for (const prediction of replica.predictions) {
    if (answered.get(prediction.key) !== true) continue;
    if (prediction.kind === 'apply') {
      const { application, handle } = prediction.effect;
      const { rules } = application;
      // A stack bears only the last key that added to it.
      const madeBy = (key: number): boolean => (rules.stacking ? answered.get(key) === true : key === prediction.key);
      const heir = [...effects.values()].find(
        (effect) => !taken.has(effect) && madeBy(effect.key) && effect.application.rules.id === rules.id,
      );
      if (!heir) continue;
      taken.add(heir);
      heir.anticipated = true;
      inherit(replica, heir, handle);
    } else if (prediction.kind === 'cue' && (prediction.cue.effect === 0 || !header.effects)) {
      // The cue of an effect that this client is sent is matched by that effect's handle instead.
      const heir = [...cues.values()].find(
        (cue) => !cue.local && cue.effect === 0 && cue.key === prediction.key && cue.tag === prediction.cue.tag,
      );
      if (heir) heir.local = prediction.cue.local;
    }
  }
  replica.predictions = replica.predictions.filter(({ key }) => !answered.has(key));
}

/**
 * The server's copy of an ability ends by itself, so the cooldown that starts there bears no key of this client's. This
 * takes the prediction that such an effect makes true off the replica, and returns what was predicted.
 */
export function takeEndPrediction(replica: Replica, rules: EffectRules): EffectState | undefined {
  for (const prediction of replica.predictions) {
    if (prediction.kind !== 'apply' || prediction.effect.application.rules !== rules) continue;
    if (!prediction.atEnd) continue;
    replica.predictions = replica.predictions.filter((other) => other !== prediction);
    return prediction.effect;
  }
  return undefined;
}
