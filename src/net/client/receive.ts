import type { ActivationRefusal, EventPayload } from '../../asc/ability-types.js';
import { activate, announceFailure, begin } from '../../asc/activate.js';
import type { Refusal } from '../../asc/activation-checks.js';
import { destroy } from '../../asc/destroy.js';
import { requestEnd } from '../../asc/end.js';
import { eventFrom } from '../../asc/gameplay-event.js';
import { playCue } from '../../effects/cues.js';
import { toMicros } from '../../effects/timer.js';
import { createAsc } from '../../world/create-asc.js';
import { Kind, type Notice, type Of } from '../messages.js';
import { settlePredictions } from './adopt.js';
import type { ClientState, OpenKey, ServerStart } from './client-state.js';
import type { ConnectOptions } from './connect.js';
import { anticipateCooldowns, readState, startAttributes, type Reading } from './read-state.js';
import { reconcile } from './reconcile.js';
import { removeLostSpecs, startIfDue, writeContexts, writeMontage, writeSpecs } from './replica-specs.js';
import { Replica } from './replica.js';

/** A key that is over, and why it was rejected if it was. */
export type Verdicts = Map<OpenKey, Refusal | undefined>;

function ofKind<Name extends keyof typeof Kind>(notices: readonly Notice[], name: Name): Of<Notice, Name>[] {
  return notices.filter(([kind]) => kind === Kind[name]) as Of<Notice, Name>[];
}

/** Takes answered keys off the open list, and with a rejected one every key that depends on it. */
function closeKeys(
  client: ClientState,
  answers: readonly Of<Notice, 'answer'>[],
  time: number,
): { verdicts: Verdicts; shifts: Map<number, number> } {
  const verdicts: Verdicts = new Map();
  const shifts = new Map<number, number>();
  const rejected = new Map<number, Refusal>();
  for (const [, key, age, reason, tags = []] of answers) {
    const open = client.keys.get(key);
    if (!open) continue;
    client.clock.answered(client.world.clock.now - open.openedAt - toMicros(age));
    shifts.set(key, open.openedAt - (time - toMicros(age)));
    if (reason !== undefined) rejected.set(key, { reason: reason as ActivationRefusal, tags });
    verdicts.set(open, rejected.get(key));
  }
  for (const open of rejected.size > 0 ? client.keys.values() : []) {
    const inherited = !verdicts.has(open) && rejected.get(open.parent);
    if (inherited) verdicts.set(open, rejected.set(open.key, inherited).get(open.key));
  }
  for (const { key } of verdicts.keys()) client.keys.delete(key);
  return { verdicts, shifts };
}

/** Swaps or undoes what was predicted under these keys, in one step with whatever else has changed. */
export function settle(verdicts: Verdicts, replicas: Set<Replica>): void {
  const answered = new Map(Array.from(verdicts, ([{ key }, refusal]) => [key, refusal === undefined]));
  for (const replica of new Set(Array.from(verdicts.keys(), (open) => open.replica))) {
    settlePredictions(replica, answered);
    replicas.add(replica);
  }
  reconcile(replicas);
}

export function announceVerdicts(client: ClientState, verdicts: Verdicts): void {
  for (const [{ key, spec, purpose }, refusal] of verdicts) {
    const { asc, rules, handle } = spec;
    const twin = purpose === 'prediction' ? client.twins.get(key) : undefined;
    if (twin && refusal) {
      twin.bereft = true;
      requestEnd(twin.activation, true, false, "the server's rejection");
    } else if (twin) {
      twin.accepted = true;
      for (const task of [...twin.activation.tasks]) task.receive('accepted');
    }
    if (refusal && rules.replicateContext) client.replicas.get(asc.id)?.staleContexts.add(handle);
    if (refusal && purpose !== 'signal') announceFailure(asc, rules, handle, refusal);
    if (purpose === 'prediction')
      asc.events.emit({ type: 'prediction.settled', ability: rules, handle, accepted: !refusal });
  }
}

function forget(client: ClientState, id: string): void {
  const replica = client.replicas.get(id);
  if (!replica) return;
  client.replicas.delete(id);
  destroy(replica.asc);
}

function act(client: ClientState, notice: Notice, verdicts: Verdicts): void {
  const { world, twins } = client;
  if (notice[0] === Kind.signal) twins.get(notice[1])?.signals.add({ task: notice[2], data: notice[3], key: 0 });
  else if (notice[0] === Kind.end) {
    const twin = twins.get(notice[1]);
    if (!twin) return;
    twin.bereft = true;
    requestEnd(twin.activation, notice[2], false, 'the server');
  } else if (notice[0] === Kind.cue) {
    const [, id, key, name, parameters] = notice;
    const [asc, tag] = [world.find(id), world.tags.declare(name)];
    const played = (client.keys.get(key) ?? [...verdicts.keys()].find((open) => open.key === key))?.playedCues ?? [];
    if (played.includes(tag)) played.splice(played.indexOf(tag), 1);
    else if (asc) playCue(asc, tag, parameters);
  } else if (notice[0] === Kind.start || notice[0] === Kind.ask) {
    const [ref, id, handle, payload] =
      notice[0] === Kind.start
        ? [notice[1], notice[2], notice[3], notice[4]]
        : [undefined, notice[1], notice[2], notice[3]];
    const spec = world.find(id)?.specsByHandle.get(handle);
    const request: ServerStart | undefined = spec && {
      origin: 'peer',
      ref,
      event: payload && eventFrom(spec.asc, payload as EventPayload),
    };
    const started = spec && !spec.pendingRemoval && (ref === undefined ? activate : begin)(spec, request!).ok;
    if (!started && ref !== undefined) client.send([Kind.left, ref]);
  }
}

/** Handles one message of the server's: state and answers in one step, then what happened, then what has gone. */
export function receive(client: ClientState, time: number, notices: readonly Notice[], options: ConnectOptions): void {
  const { world, replicas } = client;
  const states = ofKind(notices, 'state');
  const named = new Set(states.flatMap(([, id, , whole]) => (whole ? id : [])));
  const gone = new Set(ofKind(notices, 'gone').map(([, id]) => id));
  // An id may be given out again within one tick, and a new connection names all that there is.
  for (const [id, { asc }] of gone.size > 0 || !client.continuous ? [...replicas] : []) {
    if (gone.has(id) ? named.has(id) : !client.continuous && (!named.has(id) || asc.destroyed)) forget(client, id);
  }
  const added: Replica[] = [];
  const made = new Set<Replica>();
  for (const id of named) {
    if (replicas.get(id)?.asc.destroyed === false) continue;
    const known = world.find(id);
    const replica = new Replica(known ?? createAsc(world, { id, avatar: options.avatarOf?.(id) }));
    replicas.set(id, replica);
    added.push(replica);
    if (!known) made.add(replica);
  }
  const { verdicts, shifts } = closeKeys(client, ofKind(notices, 'answer'), time);
  const montages: Reading['montages'] = new Map();
  const touched = new Set<Replica>();
  const regained = new Set<Replica>();
  for (const [, id, changes, whole] of states) {
    const replica = replicas.get(id);
    if (!replica || replica.asc.destroyed || (!whole && gone.has(id) && named.has(id))) continue;
    readState({ client, time, shifts, late: whole === 'old', montages }, replica, changes, !!whole);
    touched.add(replica);
    if (whole && !added.includes(replica)) regained.add(replica);
  }
  client.continuous = true;
  for (const replica of made) startAttributes(replica.asc, replica);
  const announcements = Array.from(touched, writeSpecs);
  for (const replica of touched) anticipateCooldowns(replica);
  for (const { asc } of added) world.contain(() => options.onAscAdded?.(asc.api), asc);
  settle(verdicts, touched);
  for (const announce of announcements) announce();
  announceVerdicts(client, verdicts);
  for (const [replica, entry] of montages) writeMontage(replica, entry, client.clock.shift);
  for (const notice of notices) world.contain(() => act(client, notice, verdicts));
  for (const replica of touched) {
    removeLostSpecs(replica);
    writeContexts(replica);
    if (regained.has(replica)) for (const spec of replica.asc.specs) startIfDue(replica, spec);
  }
  for (const id of gone) if (!named.has(id)) forget(client, id);
}
