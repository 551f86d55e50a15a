import type { ActivationRefusal, EventPayload } from '../../api/ability-types.js';
import { activate, begin } from '../../asc/activation/activate.js';
import { requestEnd } from '../../asc/activation/end.js';
import { eventFrom } from '../../asc/state/event-payload.js';
import { playCue } from '../../effects/cues.js';
import { Kind, type Notice, type Of, type Ref, type WirePayload } from '../messages.js';
import type { ServerStart } from './client-side.js';
import type { ClientState } from './client-state.js';
import { isStandIn, serverTag } from './patch/stand-ins.js';
import type { Verdicts } from './verdicts.js';

function endTwin({ twins }: ClientState, [, ref, cancelled, reason, tags = []]: Of<Notice, 'end'>): void {
  const twin = twins.get(ref);
  if (!twin) return;
  twin.move('orphan');
  if (reason) requestEnd(twin.activation, 'serverFailedCommit', { reason: reason as ActivationRefusal, tags });
  else requestEnd(twin.activation, cancelled ? 'serverCancelled' : 'serverEnded');
}

function playUnlessPredicted(
  { world, keys }: ClientState,
  [, id, key, name, parameters]: Of<Notice, 'cue'>,
  verdicts: Verdicts,
): void {
  const [asc, tag] = [world.find(id), serverTag(world.tags, name)];
  const window = keys.get(key) ?? [...verdicts.keys()].find((open) => open.key === key);
  const played = window?.replica.asc.id === id ? window.playedCues : [];
  if (played.includes(tag)) played.splice(played.indexOf(tag), 1);
  else if (asc) playCue(asc, tag, parameters);
}

/** With a `ref` the server has started it already, so there is nothing to check. */
function start(client: ClientState, ref: Ref | undefined, id: string, handle: number, payload?: WirePayload): void {
  const spec = client.world.find(id)?.specsByHandle.get(handle);
  // A stand-in has no chart to run beside the server's.
  if (spec && !spec.state.pendingRemoval && (ref === undefined || !isStandIn(spec.rules))) {
    if (typeof payload?.['tag'] === 'string') serverTag(client.world.tags, payload['tag']);
    const request: ServerStart = {
      origin: 'peer',
      ref,
      event: payload && eventFrom(spec.asc, payload as EventPayload),
    };
    if ((ref === undefined ? activate : begin)(spec, request).ok) return;
  }
  if (ref !== undefined) client.send([Kind.left, ref]);
}

/** Acts on a notice of something that has happened on the server. Those of state and answers are passed over. */
export function handleNotice(client: ClientState, notice: Notice, verdicts: Verdicts): void {
  switch (notice[0]) {
    case Kind.signal:
      return client.twins.get(notice[1])?.signals.add({ task: notice[2], data: notice[3], key: 0 });
    case Kind.end:
      return endTwin(client, notice);
    case Kind.cue:
      return playUnlessPredicted(client, notice, verdicts);
    case Kind.start:
      return start(client, notice[1], notice[2], notice[3], notice[4]);
    case Kind.ask:
      return start(client, undefined, notice[1], notice[2], notice[3]);
  }
}
