import type { ActivationRefusal } from '../../api/ability-types.js';
import type { AscEvent, RejectionReason } from '../../api/asc-events.js';
import { announceFailure, failureTexts } from '../../asc/activation/activate.js';
import { requestEnd } from '../../asc/activation/end.js';
import type { Refusal } from '../../asc/checks/activation-checks.js';
import { toMicros } from '../../kernel/timer.js';
import { Kind, type Notice, type Of } from '../messages.js';
import { settlePredictions } from './adopt.js';
import type { ClientState, OpenKey } from './client-state.js';
import { reconcile } from './reconcile.js';
import type { Replica } from './replica.js';

/** A key that is over, and why it was rejected if it was. */
export type Verdicts = Map<OpenKey, Refusal | undefined>;

/** Notes on an open key the first thing that the server did differently in its window. */
export function noteUndone({ keys }: ClientState, [, key, ref, reason, tags, ifPaid]: Of<Notice, 'undone'>): void {
  const open = keys.get(key);
  if (open?.ref === ref && (open.paid || !ifPaid)) open.undone ??= { reason: reason as RejectionReason, tags };
}

/** Takes answered keys off the open list, and with a rejected one every key that depends on it. */
export function closeKeys(
  client: ClientState,
  answers: readonly Of<Notice, 'answer'>[],
  time: number,
): { verdicts: Verdicts; shifts: Map<number, number>; lowestShift: number } {
  let lowestShift = -Infinity;
  const verdicts: Verdicts = new Map();
  const shifts = new Map<number, number>();
  const rejected = new Map<number, Refusal>();
  for (const [, key, age, reason, tags = []] of answers) {
    const open = client.keys.get(key);
    if (!open) continue;
    const lead = open.openedAt - (time - toMicros(age));
    shifts.set(key, lead);
    if (!client.clock.stoodStillSince(open.lag)) {
      client.clock.answered(client.world.clock.now - open.openedAt - toMicros(age));
      lowestShift = Math.max(lowestShift, client.clock.arrived(lead));
    }
    if (reason !== undefined) rejected.set(key, { reason: reason as ActivationRefusal, tags });
    verdicts.set(open, rejected.get(key));
  }
  for (const open of rejected.size > 0 ? client.keys.values() : []) {
    const inherited = !verdicts.has(open) && rejected.get(open.parent);
    if (inherited) verdicts.set(open, rejected.set(open.key, inherited).get(open.key));
  }
  for (const { key } of verdicts.keys()) client.keys.delete(key);
  return { verdicts, shifts, lowestShift };
}

/** Swaps or undoes what was predicted under these keys, in one step with whatever else has changed. */
export function settle(verdicts: Verdicts, replicas: Set<Replica>): void {
  const answered = new Map(Array.from(verdicts, ([{ key }, refusal]) => [key, refusal === undefined]));
  for (const { replica } of verdicts.keys()) replicas.add(replica);
  for (const replica of replicas) settlePredictions(replica, answered);
  reconcile(replicas);
}

/**
 * Whether a window only carries on another of its activation that was undone too, as an instant aim or an end does. The
 * player acted once, and hears only the first reason.
 */
function continuesUndone({ purpose, outer, ref, parent }: OpenKey, verdicts: Verdicts): boolean {
  if (purpose === 'end') return [...verdicts].some(([{ key }, refusal]) => key === parent && refusal);
  return outer?.ref === ref && (verdicts.get(outer) ?? outer.undone) !== undefined;
}

export function announceVerdicts(client: ClientState, verdicts: Verdicts): void {
  for (const [open, refusal] of verdicts) {
    const { key, spec, purpose, undone } = open;
    const { asc, rules, handle } = spec;
    const twin = purpose === 'prediction' ? client.twins.get(key) : undefined;
    if (twin && refusal) {
      twin.move('orphan');
      requestEnd(twin.activation, 'rejected', refusal);
    } else if (twin?.state.predicted) twin.move('accepted');
    // A server that was patched while the request was on its way may have taken it for a prediction.
    if (purpose === 'request' && !refusal && client.differs(spec)) client.send([Kind.left, key]);
    if (refusal && rules.replicateContext) client.replicas.get(asc.id)?.staleContexts.add(handle);
    if (refusal && (purpose === 'prediction' || purpose === 'request'))
      announceFailure(asc, rules, handle, refusal, { via: 'server' });
    if (purpose === 'prediction')
      asc.events.emit({ type: 'prediction.settled', ability: rules, handle, accepted: !refusal });
    const why = refusal ?? undone;
    if (!why || purpose === 'request' || continuesUndone(open, verdicts)) continue;
    const { reason, tags } = why;
    const texts = failureTexts(asc, rules, tags);
    asc.events.emit({ type: 'prediction.rejected', ability: rules, handle, reason, tags, ...texts } as AscEvent);
  }
}
