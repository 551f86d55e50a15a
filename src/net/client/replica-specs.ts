import type { GrantOptions } from '../../api/ability-types.js';
import { restoreSpec } from '../../asc/grants/grant.js';
import { removeSpec, setRemoveOnEnd } from '../../asc/grants/spec-moves.js';
import { tryAutomatically } from '../../asc/grants/triggers.js';
import type { AbilityRules } from '../../asc/state/ability-rules.js';
import { startMontage, stopMontage } from '../../asc/state/montage.js';
import type { Spec } from '../../asc/state/spec.js';
import { toMicros, toMillis } from '../../kernel/timer.js';
import { snapshotOf } from '../../machines/xstate/internals.js';
import { deepCopy } from '../../validation/json.js';
import type { MontageEntry, SpecEntry } from '../entries.js';
import type { ClientState } from './client-state.js';
import type { Replica } from './replica.js';
import { abilityFor, isStandIn, serverTag } from './patch/stand-ins.js';

const fingerprint = ({ level, inputId, dynamicTags, setByCaller, state }: Spec): string =>
  JSON.stringify([level, inputId, dynamicTags.map(({ name }) => name), setByCaller, state.removeOnEnd]);

function write(spec: Spec, { level, inputId, dynamicTags, setByCaller, grantedBy, leaving }: SpecEntry): void {
  for (const name of dynamicTags) serverTag(spec.world.tags, name);
  spec.change({ level, inputId, dynamicTags, setByCaller } as GrantOptions);
  spec.grantedBy = grantedBy;
  setRemoveOnEnd(spec, leaving ?? false);
}

/**
 * A server that has been restarted may give a handle to another ability. Otherwise a new id is a rename, and the spec keeps
 * its old definition until the client has the new one.
 */
function isSameAbility({ world, agreement }: ClientState, { rules }: Spec, id: string, first: boolean): boolean {
  if (rules.id === id) return true;
  const own = world.definitions.find('ability', id) as AbilityRules | undefined;
  return own && !isStandIn(own) ? own === rules : !first || agreement.isOnlyOurs(rules);
}

/** Makes and changes specs with no events, and returns what announces them, once the rest of the state is in place. */
export function writeSpecs(client: ClientState, replica: Replica, first: boolean): () => void {
  const { asc } = replica;
  const given: Spec[] = [];
  const changed: Spec[] = [];
  for (const [handle, entry] of replica.specs) {
    let spec = asc.specsByHandle.get(handle);
    if (spec && !isSameAbility(client, spec, entry.id, first)) removeSpec(spec);
    spec = asc.specsByHandle.get(handle);
    const before = spec && fingerprint(spec);
    spec ??= restoreSpec(asc, abilityFor(client, entry.id), {
      handle,
      grantedBy: entry.grantedBy,
    });
    write(spec, entry);
    if (before === undefined) given.push(spec);
    if (before !== fingerprint(spec)) changed.push(spec);
  }
  return () => {
    for (const spec of changed) {
      if (given.includes(spec)) {
        spec.contain(() => spec.rules.onGive?.(spec.context()), undefined);
        spec.announce('ability.given');
      }
      spec.announce('spec.changed');
      if (given.includes(spec)) startIfDue(replica, spec);
    }
  };
}

/** Starts an ability that starts by itself, unless the server is already running it with no twin. */
export function startIfDue({ running }: Replica, spec: Spec): void {
  if (!running.has(spec.handle)) tryAutomatically(spec);
}

/** Runs after a message's ends, which say how the last activations went. */
export function removeLostSpecs({ asc, specs }: Replica): void {
  for (const spec of asc.specs) if (!specs.has(spec.handle)) removeSpec(spec);
}

/** A context is replaced only between activations. */
export function writeContexts({ asc, contexts, staleContexts }: Replica): void {
  for (const handle of staleContexts) {
    const [spec, context] = [asc.specsByHandle.get(handle), contexts.get(handle)];
    if (spec?.activations.length) continue;
    staleContexts.delete(handle);
    if (!spec?.instance || !context) continue;
    const snapshot = snapshotOf(spec.instance.actor);
    spec.instance.restore({ ...snapshot, context: { ...deepCopy(context), ability: snapshot.context.ability } });
    asc.world.touch(asc);
  }
}

export function writeMontage(replica: Replica, [id, info, lastOutcome]: MontageEntry, shift: number): void {
  const { asc, montage } = replica;
  if (montage?.id === id) return;
  replica.montage = undefined;
  stopMontage(asc, montage?.local, lastOutcome);
  if (info && !asc.destroyed)
    replica.montage = {
      id,
      local: startMontage(asc, { ...info, startedAt: toMillis(toMicros(info.startedAt) + shift) }),
    };
}
