// What a client does when it or its server has been patched by `redefine`.
import { requestEnd } from '../../../asc/activation/end.js';
import { tryAutomatically } from '../../../asc/grants/triggers.js';
import type { Spec } from '../../../asc/state/spec.js';
import { setGrants } from '../../../effects/switch-effect.js';
import { hashDefinition } from '../../../world/public-form.js';
import type { ClientState } from '../client-state.js';
import { readAgain } from '../read-state.js';
import { writeReplicas } from '../reconcile.js';
import { writeSpecs } from '../replica-specs.js';
import type { Prediction, Replica } from '../replica.js';

const isPassive = ({ rules }: Spec): boolean =>
  rules.activationPolicy === 'onSpawn' || rules.triggers.some(({ source }) => source === 'ownedTagPresent');

/** Takes off the tags and blocks of every effect while their names still mean what they did. Nobody hears of it. */
export function liftEffects({ replicas }: ClientState): void {
  for (const { asc } of replicas.values())
    for (const effect of asc.effects.values()) if (effect.on) setGrants(effect, false);
}

/** A predicted effect is kept if its definition says the same as before. Otherwise the server's answer brings it. */
function carryOver({ asc: { world } }: Replica, prediction: Prediction): Prediction[] {
  if (prediction.kind !== 'apply') return [prediction];
  const { application } = prediction.effect;
  const rules = world.current(application.rules);
  const fits =
    hashDefinition(rules) === hashDefinition(application.rules) &&
    application.allGrantedTags().every((name) => world.tags.allows(name));
  return fits
    ? [{ ...prediction, effect: { ...prediction.effect, application: Object.assign(application.copy(), { rules }) } }]
    : [];
}

/** Reads the replicas again under the client's new definitions. Returns what runs the game's code, for when the patch is in. */
export function followOwnPatch(client: ClientState): () => void {
  const replicas = [...client.replicas.values()].filter(({ asc }) => !asc.destroyed);
  for (const replica of replicas) {
    replica.predictions = replica.predictions.flatMap((each) => carryOver(replica, each));
    readAgain(client, replica);
  }
  const announceEffects = writeReplicas(replicas);
  return () => {
    announceEffects();
    for (const replica of replicas) if (!replica.asc.destroyed) writeSpecs(client, replica, false)();
    // Only the server can restart its passives. The client leaves its old copy, and is sent the server's tags in its place.
    for (const { activation } of [...client.twins.values()]) {
      const { outdated, spec } = activation;
      if (outdated && isPassive(spec) && !client.world.side.firesTriggers(spec)) requestEnd(activation, 'endedLocally');
    }
  };
}

/** A server cannot restart the passives that its client starts, so the client does, and both copies begin anew. */
export function restartPassives({ asc, specs }: Replica, ids: ReadonlySet<string>): void {
  for (const spec of [...asc.specs]) {
    if (!ids.has(specs.get(spec.handle)?.id ?? '') || !isPassive(spec) || !asc.world.side.firesTriggers(spec)) continue;
    for (const activation of [...spec.activations]) requestEnd(activation, 'redefined');
    tryAutomatically(spec);
  }
}
