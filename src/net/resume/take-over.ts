// The client's half: makes a running copy of each ability that the server has described, with no entry action run.
import { finishStep } from '../../asc/activation/body.js';
import { requestEnd } from '../../asc/activation/end.js';
import { releaseSpecs } from '../../asc/input/spec-input.js';
import type { Activation } from '../../asc/state/activation.js';
import { placeHold, type Hold } from '../../asc/state/holds.js';
import { startMontage } from '../../asc/state/montage.js';
import type { Spec } from '../../asc/state/spec.js';
import { countHolders } from '../../effects/holders.js';
import { toMillis } from '../../kernel/timer.js';
import type { Misfit } from '../../world/patch/patch-types.js';
import { Restoration } from '../../world/save/restoration.js';
import { restoreSavedActivation, type NextStep } from '../../world/save/restore-activation.js';
import { publishFinished } from '../../world/save/restore-children.js';
import type { ClientState } from '../client/client-state.js';
import { ClientTwin } from '../client/client-twin.js';
import { isStandIn, serverTag } from '../client/patch/stand-ins.js';
import type { Replica } from '../client/replica.js';
import { Kind, type Notice, type Of } from '../messages.js';
import { ClientDecoder, localHandles, localize } from './localize.js';
import type { Resumption } from './resumption.js';

/** A record is always in today's save format, since both sides speak one protocol. */
const SAVE_VERSION = 2;

/** One ability on its way back. */
interface Copy {
  readonly activation: Activation;
  readonly replica: Replica;
  readonly restoration: Restoration;
  readonly resumption: Resumption;
}

const fits = ({ restoration }: Copy): boolean => restoration.interrupted.size === 0;

/** The server leaves out of the state what a client's own copy holds, so the copy has to hold it. */
function takeHoldings({ activation, replica, restoration, resumption }: Copy): void {
  const { asc, world } = activation;
  const { effects } = resumption.activation;
  if (effects) countHolders(asc, (activation.effects = localHandles(replica, effects)));
  for (const { task: serial, ...held } of resumption.holds) {
    const task = restoration.tasks.find((each) => each.serial === serial)!;
    const tags = held.tags.map((name) => serverTag(world.tags, name));
    const hold: Hold = { target: asc, task: serial, activation, tags, effects: localHandles(replica, held.effects) };
    task.holds = new Map([[asc, hold]]);
    countHolders(asc, hold.effects);
    placeHold(hold);
  }
}

/** The end of this client's earlier copy took its cues away, though the server still holds them. */
function recallCues({ replica: { asc, cues, startedCues }, resumption }: Copy): void {
  for (const id of resumption.activation.cues ?? []) {
    const cue = cues.get(id);
    if (!cue?.local || asc.cues!.has(cue.local)) continue;
    startedCues.delete(cue.local);
    cue.local = cue.dismissedAt = undefined;
  }
}

function announce(copy: Copy, shift: number): void {
  const { activation, replica, resumption } = copy;
  const { asc, spec } = activation;
  const { montage, activation: saved } = resumption;
  asc.events.emit({ type: 'ability.activated', ...activation.eventFields(), resumed: true });
  spec.announce('spec.changed');
  if (!fits(copy)) return requestEnd(activation, 'notResumed');
  activation.cues = saved.cues?.flatMap((id) => replica.cues.get(id)?.local ?? []);
  if (!montage || !activation.state.active) return;
  const info = { ...montage.info, section: montage.info.section, startedAt: montage.info.startedAt + toMillis(shift) };
  // Its task knows it by the server's id.
  Object.assign(startMontage(asc, info), { id: montage.id });
}

/** Sends what was lost in the drop, or fell due during it. */
function catchUp({ restoration: { tasks }, resumption }: Copy): void {
  for (const task of tasks) task.rejoin();
  for (const [serial, reply] of resumption.owed) {
    const task = tasks.find((each) => each.serial === serial);
    if (reply === 'cancel') task?.cancel();
    else task?.confirm(reply === 'last');
  }
}

function start(copies: readonly Copy[], shift: number): void {
  for (const copy of copies) announce(copy, shift);
  const tasks = copies.flatMap(({ restoration }) => restoration.tasks).sort((a, b) => a.serial - b.serial);
  for (const task of tasks) task.begin('resume');
  publishFinished(tasks);
  for (const { activation } of copies) finishStep(activation);
  const released = new Set<Spec>();
  for (const copy of copies.filter(fits)) {
    catchUp(copy);
    const { spec } = copy.activation;
    if (copy.resumption.pressed && !spec.inputPressed) released.add(spec);
  }
  for (const spec of released) releaseSpecs(spec.asc, [spec]);
}

/**
 * Builds the copies with their tags, and runs none of the game's code. Returns what starts them, once listeners have heard
 * of the rest of the state, which their tasks must not take for a change.
 */
export function takeOver(client: ClientState, notices: readonly Of<Notice, 'resume'>[]): () => void {
  const { world } = client;
  const { shift } = client.clock;
  const decoder = new ClientDecoder(world, {});
  const drop = ({ reason }: Misfit): true => (world.warn(`An ability could not be resumed. ${reason}`), true);
  const copies: Copy[] = [];
  let steps: NextStep[] = [];
  for (const [, ref, id, resumption] of notices) {
    const replica = client.replicas.get(id);
    const spec = replica?.asc.specsByHandle.get(resumption.activation.spec);
    const restoration = new Restoration(decoder, { drop }, SAVE_VERSION, false);
    if (spec) client.resuming.add(spec);
    // A stand-in has no chart to run beside the server's.
    if (spec && !spec.state.pendingRemoval && !isStandIn(spec.rules))
      steps.push(restoreSavedActivation(restoration, spec.asc, localize(replica!, resumption.activation, shift)));
    const [activation] = restoration.activations;
    if (!activation) {
      client.send([Kind.left, ref]);
      continue;
    }
    activation.twin = new ClientTwin(client, activation, ref);
    copies.push({ activation, replica: replica!, restoration, resumption });
  }
  while (steps.length > 0) steps = steps.flatMap((step) => step?.() ?? []);
  for (const copy of copies.filter(fits)) {
    takeHoldings(copy);
    recallCues(copy);
  }
  return () => start(copies, shift);
}
