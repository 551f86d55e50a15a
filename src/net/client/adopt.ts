import type { Replica } from './replica.js';

/**
 * Takes the predictions of answered keys off a replica. What the server made under an accepted key takes the place of
 * what was predicted under it, with the same handle and the same running cue, so nothing ends or starts twice.
 */
export function settlePredictions(replica: Replica, answered: ReadonlyMap<number, boolean>): void {
  const { asc, effects, cues } = replica;
  const taken = new Set<object>();
  const accepted = (key: number): boolean => answered.get(key) === true;
  for (const prediction of replica.predictions) {
    if (!accepted(prediction.key)) continue;
    if (prediction.kind === 'apply') {
      const { application, handle } = prediction.effect;
      const heir = [...effects.values()].find(
        (effect) => !taken.has(effect) && accepted(effect.key) && effect.application.rules === application.rules,
      );
      if (!heir) continue;
      taken.add(heir);
      heir.anticipated = true;
      if (!asc.effects.has(heir.handle)) heir.handle = handle;
    } else if (prediction.kind === 'cue' && prediction.cue.local) {
      const heir = [...cues.values()].find(
        (cue) => !cue.local && cue.key === prediction.key && cue.tag === prediction.cue.tag,
      );
      if (heir) heir.local = prediction.cue.local;
    }
  }
  replica.predictions = replica.predictions.filter(({ key }) => !answered.has(key));
}
