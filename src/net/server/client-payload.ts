import type { GameplayEvent } from '../../api/ability-types.js';
import { targetIds } from '../../api/target-data.js';
import { eventFrom } from '../../asc/state/event-payload.js';
import type { Spec } from '../../asc/state/spec.js';
import { nameMatches } from '../../tags/tag-name.js';
import { claimedTargets, withoutTargets } from '../../tasks/claims/claimed-targets.js';
import type { Json } from '../../validation/json.js';
import type { WirePayload } from '../messages.js';
import { MAX_NAME_LENGTH } from '../request-size.js';
import type { Peer } from './peer.js';

/**
 * The payload without the ASCs that the client has lately lost sight of, or undefined if it names one that it never saw. A hidden
 * ASC and one that does not exist get the same answer, so that a client cannot probe for either.
 */
function asItMaySend(peer: Peer, payload: WirePayload): WirePayload | undefined {
  const { instigator, target, targetData = [] } = payload;
  const data = claimedTargets(targetData);
  const parties = [instigator, target].filter((id) => id !== undefined);
  if (!data || !parties.every((id) => typeof id === 'string')) return undefined;
  const hidden = new Set<unknown>([...targetIds(data), ...parties].filter((id) => peer.isHidden(id)));
  if (![...hidden].every((id) => peer.sawLately(id as string))) return undefined;
  if (hidden.size === 0) return payload;
  return {
    ...payload,
    ...(hidden.has(instigator) && { instigator: undefined }),
    ...(hidden.has(target) && { target: undefined }),
    ...(data.length > 0 && { targetData: withoutTargets(data, (id) => hidden.has(id)) as Json }),
  };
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
  const allowed = triggered && !(options.tags && !tags.find(tag)) && asItMaySend(peer, payload);
  if (!allowed) return undefined;
  try {
    return eventFrom(asc, allowed);
  } catch {
    return undefined;
  }
}
