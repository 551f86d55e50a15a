import type { GameplayEvent } from '../../api/ability-types.js';
import { targetIds } from '../../api/target-data.js';
import { eventFrom } from '../../asc/state/event-payload.js';
import type { Spec } from '../../asc/state/spec.js';
import { nameMatches } from '../../tags/tag-name.js';
import { claimedTargets } from '../../tasks/claims/claimed-targets.js';
import type { WirePayload } from '../messages.js';
import { MAX_NAME_LENGTH } from '../request-size.js';
import type { Peer } from './peer.js';

/** A hidden ASC and one that does not exist get the same answer, so that a client cannot probe for either. */
function namesOnlyWhatItSees(peer: Peer, { instigator, target, targetData = [] }: WirePayload): boolean {
  const data = claimedTargets(targetData);
  return (
    data !== undefined &&
    targetIds(data).every((id) => peer.world.find(id) && !peer.isHidden(id)) &&
    [instigator, target].every((id) => id === undefined || (typeof id === 'string' && !peer.isHidden(id)))
  );
}

/** The event of a client's payload, or undefined if it may not send it. The parties' tags are the server's own. */
export function trustedEvent(
  peer: Peer,
  { rules, asc }: Spec,
  { instigatorTags: _ours, targetTags: _theirs, ...payload }: WirePayload,
): GameplayEvent | undefined {
  const { tags, options } = peer.world;
  const { tag } = payload;
  if (rules.netExecution !== 'localPredicted' || typeof tag !== 'string' || tag.length > MAX_NAME_LENGTH)
    return undefined;
  const triggered = rules.triggers.some(
    ({ tag: trigger, source = 'gameplayEvent' }) =>
      source === 'gameplayEvent' && nameMatches(tag, tags.get(trigger).name),
  );
  if (!triggered || (options.tags && !tags.find(tag)) || !namesOnlyWhatItSees(peer, payload)) return undefined;
  try {
    return eventFrom(asc, payload);
  } catch {
    return undefined;
  }
}
