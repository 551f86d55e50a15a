import { StateMachine, type Actor, type AnyActorLogic, type AnyActorRef, type AnyMachineSnapshot } from 'xstate';
import { taskOf } from '../../asc/actors/children.js';
import type { Activation } from '../../asc/state/activation.js';
import { logicOf, parentOf, snapshotOf, syncsSnapshots } from '../../machines/xstate/internals.js';
import { unnested } from '../../machines/xstate/nest-chart.js';
import { waitsOf } from '../../machines/xstate/state-waits.js';
import type { TaskRun } from '../../tasks/task-run.js';
import type { Encoder } from './encoder.js';
import { copy, deadlineOf, lean, nameOf, some } from './records.js';
import type { ActivationRecord, ChartMemory, ChartRecord, ChildRecord, TaskRecord } from './save-format.js';

/** For each history state's id, the ids of the states that it remembers. */
export const historyIds = ({ historyValue }: AnyMachineSnapshot): Record<string, string[]> =>
  Object.fromEntries(Object.entries(historyValue).map(([id, nodes]) => [id, nodes.map((node) => node.id)]));

/** An ability's own chart leaves out `context.ability`, which the restore supplies. */
export function saveMemory(encoder: Encoder, snapshot: AnyMachineSnapshot, owner: string, own: boolean): ChartMemory {
  const history = historyIds(snapshot);
  const { context } = snapshot;
  return lean<ChartMemory>({
    context: encoder.encode(own ? { ...context, ability: undefined } : context, owner, 'context'),
    history: Object.keys(history).length > 0 && history,
    unset:
      encoder.outlines &&
      own &&
      some(Object.keys(context).filter((key) => context[key] === undefined && key !== 'ability')),
  });
}

function saveChart(encoder: Encoder, actor: AnyActorRef, owner: string, own: boolean): ChartRecord {
  const snapshot = snapshotOf(actor);
  if (encoder.exact)
    return {
      snapshot,
      state: snapshot.value as ChartRecord['state'],
      context: encoder.encode(own ? { ...snapshot.context, ability: undefined } : snapshot.context, owner, 'context'),
      children: encoder.encode(snapshot.children, owner, 'children'),
    };
  return lean<ChartRecord>({
    state: copy((own ? unnested(snapshot) : snapshot).value),
    ...saveMemory(encoder, snapshot, owner, own),
    waits: encoder.outlines && waitsOf(snapshot).map(({ name }) => name),
    children:
      Object.keys(snapshot.children).length > 0 ? encoder.encode(snapshot.children, owner, 'children') : undefined,
  });
}

function saveTask(encoder: Encoder, task: TaskRun): TaskRecord {
  const { rules, label, state } = task;
  if (!rules.resume && (task.subscriptions || task.inputs))
    encoder.refuse(label, 'it has listeners but no "resume" to add them again, so it cannot be saved.');
  const record = lean<TaskRecord>({
    id: rules.id,
    serial: task.serial,
    startedAt: task.startedAt,
    input: encoder.encode(task.input, label, 'input'),
    timers: some(task.timers, (timer) => ({ name: timer.owner.name, due: deadlineOf(timer) })),
  });
  return state === undefined ? record : { ...record, state: encoder.encode(state, label, 'state') };
}

function saveChild(encoder: Encoder, { label, children }: Activation, actor: AnyActorRef): ChildRecord {
  const owner = `${label}, child "${actor.id}"`;
  const { src: given, systemId } = actor as Actor<AnyActorLogic>;
  const [logic, parent, task] = [logicOf(actor), parentOf(actor)!, taskOf(actor) as TaskRun | undefined];
  const isChart = logic instanceof StateMachine;
  const listed = snapshotOf(parent).machine?.implementations.actors ?? {};
  const src = typeof given === 'string' ? given : Object.keys(listed).find((name) => listed[name] === given);
  if (!isChart && !task)
    encoder.refuse(
      owner,
      `${src ? `"${src}"` : 'it'} is neither a task nor a chart, so it cannot be saved. Write it with defineTask.`,
    );
  // Only the built-in tasks check their input, and a restore knows those by id.
  else if (!src && !task?.rules.input)
    encoder.refuse(owner, 'a save cannot name its logic. Add that to the chart\'s "actors".');
  return lean<ChildRecord>({
    id: actor.id,
    parent: children.includes(parent) && children.indexOf(parent),
    src,
    systemId,
    syncSnapshot: syncsSnapshots(actor),
    chart: isChart && saveChart(encoder, actor, owner, false),
    task: task && saveTask(encoder, task),
  });
}

export function saveActivation(
  encoder: Encoder,
  activation: Activation,
  outdated: boolean = activation.outdated && !encoder.exact,
): ActivationRecord {
  const { asc, label, event } = activation;
  // No definition would fit the chart of an outdated cast, so only what it holds is kept, to be released by the restore.
  const children = outdated ? [] : activation.children;
  return lean<ActivationRecord>({
    id: activation.id,
    spec: activation.spec.handle,
    group: activation.group,
    outdated,
    event: event && encoder.encode(event, label, 'event'),
    uncancellable: !activation.cancellable,
    blocks: some(activation.blocks, nameOf),
    blocksWithdrawn: !activation.blocking,
    triedCommit: activation.triedCommit,
    castTags: asc.world.readsCast ? activation.castTags?.names : undefined,
    owesCooldown: activation.owesCooldown,
    hit: activation.hit,
    camera: copy(activation.camera),
    effects: some(activation.effects?.filter((handle) => asc.effects.has(handle))),
    cues: some(
      activation.cues?.filter((cue) => asc.cues!.has(cue)),
      ({ id }) => id,
    ),
    namesToEnd: some(activation.namesToEnd),
    namesToCancel: some(activation.namesToCancel),
    spawned: activation.spawned || undefined,
    // The children come before the chart, so that a refusal names the child and not a reference to it.
    children: some(children, (child) => saveChild(encoder, activation, child)),
    chart: !outdated && activation.rules.machine && saveChart(encoder, activation.instance!.actor, label, true),
    timers: some(outdated ? [] : activation.timers, ({ source, target, id, event, timer }) =>
      lean<NonNullable<ActivationRecord['timers']>[number]>({
        source: children.includes(source) && children.indexOf(source),
        target: target !== source && encoder.encode(target, label, `the target of "${event.type}"`),
        id,
        event: encoder.encode(event, label, `the delayed event "${event.type}"`),
        due: deadlineOf(timer),
      }),
    ),
  });
}
