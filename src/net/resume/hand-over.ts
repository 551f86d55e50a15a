// The server's half: pairs each running ability of a client that has just joined with a new copy on that client.
import type { Activation } from '../../asc/state/activation.js';
import type { TaskRun } from '../../tasks/task-run.js';
import { messageOf } from '../../validation/checks.js';
import { nameOf } from '../../world/save/records.js';
import { saveActivation } from '../../world/save/save-activation.js';
import type { ChildRecord } from '../../world/save/save-format.js';
import { perform } from '../../world/serving/server-actions.js';
import { Kind } from '../messages.js';
import type { Peer } from '../server/peer.js';
import { ServerTwin } from '../server/server-twin.js';
import { RedactingEncoder } from './redacting-encoder.js';
import type { Resumption } from './resumption.js';

const ONE_SIDED: readonly string[] = ['serverOnly', 'localOnly'];

/** An aura names a timer after each body that lingers. */
function withoutHiddenTimers(encoder: RedactingEncoder, child: ChildRecord): ChildRecord {
  const { task } = child;
  if (!task?.timers) return child;
  const timers = task.id === 'applyAura' ? [] : task.timers.filter(({ name }) => !encoder.hides(name));
  return { ...child, task: { ...task, timers } };
}

function playsMontage({ asc, tasks }: Activation): boolean {
  return (tasks as TaskRun<unknown, unknown, { id: number } | undefined>[]).some(
    ({ rules, state }) => rules.id === 'playMontageAndWait' && asc.montage && state?.id === asc.montage.id,
  );
}

/** Throws if the activation holds something that cannot travel. */
function describe(encoder: RedactingEncoder, activation: Activation, twin: ServerTwin | undefined): Resumption {
  const { asc, spec } = activation;
  // A cast that began before a `redefine` is sent all the same. The client finds out whether it fits the chart that it has.
  const saved = saveActivation(encoder, activation, false);
  const holds = [...(asc.holds ?? [])].filter((hold) => hold.activation === activation);
  return {
    activation: { ...saved, children: saved.children?.map((child) => withoutHiddenTimers(encoder, child)) },
    holds: holds.map(({ task, tags, effects }) => ({ task, tags: tags.map(nameOf), effects: [...effects] })),
    ...(playsMontage(activation) && { montage: { id: asc.montage!.id, info: asc.montage!.info } }),
    pressed: spec.inputPressed,
    owed: (twin?.owedReplies() ?? []).map(([task, reply]) => [(task as TaskRun).serial, reply]),
  };
}

function handOverOne(peer: Peer, encoder: RedactingEncoder, activation: Activation): void {
  const { asc, rules, world, id } = activation;
  const earlier = activation.twin instanceof ServerTwin ? activation.twin : undefined;
  let resumption: Resumption;
  try {
    resumption = describe(encoder, activation, earlier);
  } catch (error) {
    world.warn(`${rules.label} cannot be resumed on the client of ${asc.label}. ${messageOf(error)}`, rules.lifecycle);
    // One that began with no client goes on as it was.
    return earlier?.state.away ? earlier.move('disconnect') : undefined;
  }
  const twin = earlier ?? ServerTwin.unpaired(peer, activation);
  // A restored world does not know which activation began its montage.
  if (resumption.montage) Object.assign(asc.montage!, { by: activation });
  peer.notify([Kind.resume, -id, asc.id, resumption]);
  twin.resume(peer);
  for (const task of [...activation.tasks]) perform(world, 'rejoin', task);
}

/** Runs just before a client's first state is collected, so that the copies and the state are of one moment. */
export function handOver(peer: Peer): void {
  const running = [...peer.controls]
    .flatMap((id) => [...(peer.world.find(id)?.activations ?? [])])
    .filter(({ rules, spec }) => !ONE_SIDED.includes(rules.netExecution) && peer.server.catalog.has(spec.rules))
    // One that began after `accept` has its start on the way.
    .filter(({ twin }) => !(twin instanceof ServerTwin && twin.peer === peer));
  if (running.length === 0) return;
  const encoder = new RedactingEncoder(peer);
  // Resuming one runs the game's code, which may end another, or close this connection.
  for (const activation of running)
    if (activation.state.active && peer.state.syncing) handOverOne(peer, encoder, activation);
}
