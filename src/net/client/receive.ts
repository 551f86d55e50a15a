import { destroy } from '../../asc/grants/destroy.js';
import { createAsc } from '../../world/create-asc.js';
import { Kind, type Notice, type Of } from '../messages.js';
import { takeOver } from '../resume/take-over.js';
import { catchUp } from './clock/catch-up.js';
import type { ClientState } from './client-state.js';
import { restartPassives } from './patch/follow-patch.js';
import { handleNotice } from './notices.js';
import { anticipateCooldowns, readAgain, readState, startAttributes, type Reading } from './read-state.js';
import { removeLostSpecs, startIfDue, writeContexts, writeMontage, writeSpecs } from './replica-specs.js';
import { Replica } from './replica.js';
import type { Session } from './session.js';
import { announceVerdicts, closeKeys, noteUndone, settle } from './verdicts.js';

function ofKind<Name extends keyof typeof Kind>(notices: readonly Notice[], name: Name): Of<Notice, Name>[] {
  return notices.filter(([kind]) => kind === Kind[name]) as Of<Notice, Name>[];
}

function forget(client: ClientState, id: string): void {
  const replica = client.replicas.get(id);
  if (!replica) return;
  client.replicas.delete(id);
  destroy(replica.asc);
}

/**
 * Handles one message of the server's, in this order:
 * 1. ASCs are made and forgotten, 2. answered keys are closed, 3. the server's state is written into the replicas,
 * 4. the ASCs are reconciled in one step, 5. listeners hear of specs and answers, 6. resumptions, starts, signals, ends and cues are
 * acted on, 7. specs and ASCs that have gone are removed.
 */
export function receive(session: Session, time: number, notices: readonly Notice[]): void {
  const { client, options } = session;
  const { world, replicas } = client;
  const first = session.state.syncing;
  const states = ofKind(notices, 'state');
  const patches = ofKind(notices, 'definitions');
  const before = client.agreement.ids;
  if (patches.length > 0) client.agreement.hear(patches.at(-1)![1]);
  else if (first) client.agreement.confirm(session.offered);
  const patched = patches.length > 0 || (first && before.length > 0);
  const named = new Set(states.flatMap(([, id, , whole]) => (whole ? id : [])));
  const gone = new Set(ofKind(notices, 'gone').map(([, id]) => id));
  // An id may be given out again within one tick, and a new connection names all that there is.
  for (const id of gone) if (named.has(id)) forget(client, id);
  if (first) for (const id of [...replicas.keys()]) if (!named.has(id)) forget(client, id);
  const added = new Set<Replica>();
  const made = new Set<Replica>();
  for (const id of named) {
    if (replicas.get(id)?.asc.destroyed === false) continue;
    const known = world.find(id);
    const replica = new Replica(known ?? createAsc(world, { id, avatar: options.avatarOf?.(id) }));
    replicas.set(id, replica);
    added.add(replica);
    if (!known) made.add(replica);
  }
  for (const notice of ofKind(notices, 'undone')) noteUndone(client, notice);
  const { verdicts, shifts, lowestShift } = closeKeys(client, ofKind(notices, 'answer'), time);
  const montages: Reading['montages'] = new Map();
  const touched = new Set<Replica>();
  const regained = new Set<Replica>();
  for (const [, id, changes, whole] of states) {
    const replica = replicas.get(id);
    if (!replica || replica.asc.destroyed || (!whole && gone.has(id) && named.has(id))) continue;
    readState({ client, first, time, shifts, late: whole === 'old', montages }, replica, changes, !!whole);
    touched.add(replica);
    if (whole && !added.has(replica)) regained.add(replica);
  }
  for (const replica of patched ? replicas.values() : []) {
    if (replica.asc.destroyed) continue;
    readAgain(client, replica);
    touched.add(replica);
  }
  catchUp(client, verdicts.size > 0, lowestShift, touched);
  session.synced();
  for (const replica of made) startAttributes(replica.asc, replica);
  const announcements = Array.from(touched, (replica) => writeSpecs(client, replica, first));
  for (const replica of touched) anticipateCooldowns(replica);
  for (const { asc } of added) world.contain(() => options.onAscAdded?.(asc.api), asc);
  const resumed = ofKind(notices, 'resume');
  const startResumed = resumed.length > 0 ? takeOver(client, resumed) : undefined;
  settle(verdicts, touched);
  for (const announce of announcements) announce();
  announceVerdicts(client, verdicts);
  for (const [replica, entry] of montages) writeMontage(replica, entry, client.clock.shift);
  startResumed?.();
  for (const notice of notices) world.contain(() => handleNotice(client, notice, verdicts));
  client.projectiles.receive(notices, verdicts);
  for (const replica of touched) {
    removeLostSpecs(replica);
    writeContexts(replica);
    if (regained.has(replica)) for (const spec of replica.asc.specs) startIfDue(replica, spec);
  }
  for (const id of gone) if (!named.has(id)) forget(client, id);
  const changed = new Set(patches.flatMap(([, , abilities]) => abilities));
  if (changed.size > 0 && !first) for (const replica of [...replicas.values()]) restartPassives(replica, changed);
}
