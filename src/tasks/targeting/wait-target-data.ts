import { enqueueActions, type AnyActorRef, type AnyStateMachine } from 'xstate';
import type { Spatial } from '../../api/spatial-types.js';
import { targetIds, type TargetData } from '../../api/target-data.js';
import type { Targeter } from '../../api/targeting-types.js';
import type { TaskLogic } from '../../api/task-types.js';
import { taskOf } from '../../asc/actors/children.js';
import { targetData } from '../../asc/state/event-payload.js';
import {
  waitTargetDataMachine,
  type Confirmation,
  type TargetingContext,
  type TargetingEvent,
} from '../../machines/wait-target-data-machine.js';
import { setSnapshot, snapshotOf } from '../../machines/xstate/internals.js';
import { hookChart } from '../../machines/xstate/patched-actors.js';
import { flag, oneOf, text } from '../../validation/checks.js';
import type { Json } from '../../validation/json.js';
import { superviseChartsAbove } from '../child-chart.js';
import { startTask, taskInput } from '../define-task.js';
import type { AnyTaskRules, TaskRules, TaskRun } from '../task-run.js';
import { claimedTargets, withoutTargets } from './claimed-targets.js';
import { alwaysProduces, targeter, type TargeterRules, type TargetingRun } from './define-targeter.js';

interface Input {
  readonly targeter: Targeter;
  /** Default `instant`. */
  readonly confirmation?: Confirmation;
  /** The client sends only its confirm, and the server makes the data. Default: what the targeter's definition says. */
  readonly produceOnServer?: boolean;
}

type Sent =
  | { readonly type: 'target.valid'; readonly name: string; readonly data: TargetData }
  | { readonly type: 'target.cancelled'; readonly name: string };

interface State {
  /** Whether the targeter has to be stopped. */
  started: boolean;
  /** The targeter's state. */
  own?: unknown;
}

type Run = TaskRun<Input, void, State, Sent>;

/** A copy of a targeter's value, such as one that has been through JSON, has only the id of its definition. */
const rulesOf = ({ input, activation }: Run): TargeterRules =>
  activation.world.current(
    (input.targeter as { definition?: TargeterRules }).definition ??
      activation.world.definition('targeter', input.targeter.targeter),
  );
const tell = (task: Run, event: TargetingEvent): void => void (task.live && task.actor.send(event));
const serverProduces = (task: Run): boolean => task.input.produceOnServer ?? rulesOf(task).produceOnServer ?? false;

const clientSees = ({ activation }: Run, id: string): boolean => activation.twin.clientSees?.(id) ?? true;
const isInstant = ({ input }: Run): boolean => (input.confirmation ?? 'instant') === 'instant';

/**
 * Passes on a targeter's own confirm or cancel. With `produceOnServer` both copies decide alike, so a server then
 * expects its client's reply within `replyTimeout`.
 */
function targeterDecides(task: Run, event: TargetingEvent): void {
  const givesData = 'data' in event && (event.data !== undefined || alwaysProduces(rulesOf(task)));
  const endsWait = event.type === 'targeter.cancel' || (givesData && task.input.confirmation !== 'customMulti');
  if (endsWait && serverProduces(task)) task.activation.twin.expectReply?.(task, givesData ? 'last' : 'cancel');
  tell(task, event);
}

/**
 * A confirm by name. A server expects a reply only if the ability itself confirmed, since only then is the client's
 * copy sure to confirm too.
 */
function confirm(task: Run, endTask: boolean): void {
  const { activation } = task;
  if (activation.world.running === activation && (endTask || alwaysProduces(rulesOf(task))))
    activation.twin.expectReply?.(task, endTask ? 'last' : 'next');
  tell(task, { type: 'confirm', endTask });
}

function targetingOf(task: Run, spatial = task.world.spatial): TargetingRun {
  const { ability, asc, world } = task;
  return {
    rules: rulesOf(task),
    params: task.input.targeter.params as never,
    ability,
    asc,
    world,
    spatial,
    get state() {
      return task.state.own as never;
    },
    set state(own) {
      task.state.own = own;
    },
    get elapsed() {
      return task.elapsed;
    },
    clientSees: ({ id }) => clientSees(task, id),
    confirm: (data) => task.run(() => targeterDecides(task, { type: 'targeter.confirm', data })),
    cancel: () => task.run(() => targeterDecides(task, { type: 'targeter.cancel' })),
    refuse: () => false,
  };
}

function produce(task: Run, given?: unknown, spatial?: Required<Spatial>): TargetData | undefined {
  const data = given ?? rulesOf(task).produce(targetingOf(task, spatial));
  return data === undefined || data === null
    ? undefined
    : targetData(data, task.label, `the data of the targeter "${rulesOf(task).id}"`);
}

/** Tells the client that its shot was refused, and the server's game why. */
function refuseClaim(task: Run, reason: string, data?: TargetData): undefined {
  const { activation } = task;
  activation.twin.targetRefused?.();
  const fields = { ...activation.eventFields(), targeter: rulesOf(task).id, reason, data };
  activation.asc.events.emit({ type: 'target.refused', ...fields });
  return undefined;
}

/** What the server makes of a client's confirm: the data to go on with, or undefined to refuse. */
function judge(task: Run, claimed: unknown): TargetData | undefined {
  const { twin, world } = task.activation;
  const { view } = twin;
  const spatial = view?.spatialAt(world.clock.now);
  if (serverProduces(task)) return produce(task, undefined, spatial) ?? refuseClaim(task, 'noTarget');
  const rules = rulesOf(task);
  const named = claimedTargets(claimed);
  if (!named) return refuseClaim(task, 'malformed');
  const data = view ? withoutTargets(named, (id) => view.showsDestroyed(id)) : named;
  if (!targetIds(data).every((id) => clientSees(task, id))) return refuseClaim(task, 'hidden', data);
  if (!rules.validate) {
    const warning = `Targeter "${rules.id}" has no "validate", so the server takes a client's data on trust.`;
    world.warn(warning, rules);
    return data;
  }
  let reason: string | undefined;
  const refuse = (why: string): false => {
    reason ??= text(why, task.label, 'the reason of a refusal');
    return false;
  };
  const verdict = rules.validate(Object.assign(targetingOf(task, spatial), { refuse }), data);
  if (verdict) return produce(task, verdict === true ? data : verdict);
  // A targeter is not shown the destroyed targets, so it cannot tell that they are why it has nothing to accept.
  const allGone = targetIds(named).length > 0 && targetIds(data).length === 0;
  return refuseClaim(task, reason ?? (allGone ? 'outOfReach' : 'invalid'), data);
}

function listen(task: Run): void {
  if (!rulesOf(task).update) task.activation.world.tickingTasks.delete(task);
  if (task.input.confirmation !== 'userConfirmed') return;
  task.onInput('confirm', () => tell(task, { type: 'confirmInput' }));
  task.onInput('cancel', () => tell(task, { type: 'cancelInput' }));
}

/** An aim that began on a server with no client is that client's from now on. */
function leaveAimToClient({ activation, actor }: Run): void {
  const snapshot = snapshotOf(actor);
  if (activation.twin.takesInput || snapshot.value !== 'aiming') return;
  setSnapshot(actor, snapshot.machine.resolveState({ value: 'awaitingClient', context: snapshot.context }));
}

const rules: TaskRules<Input, void, State, Sent> = {
  id: 'waitTargetData',
  chart: true,
  input: /* @__PURE__ */ taskInput(
    {
      targeter,
      confirmation: /* @__PURE__ */ oneOf('instant', 'userConfirmed', 'custom', 'customMulti'),
      produceOnServer: flag,
    },
    'targeter',
  ),
  start(task) {
    task.state = { started: false };
    const { targeter: given } = task.input;
    if ('definition' in given) task.activation.world.admit(rulesOf(task));
    else rulesOf(task).params(given.params, task.label, 'input.targeter.params');
    listen(task);
    if (isInstant(task)) task.activation.twin.expectReply?.(task, 'last');
    tell(task, { type: 'activate', remote: !task.activation.twin.takesInput });
  },
  resume: listen,
  rejoin: leaveAimToClient,
  stop: (task) => void (task.state?.started && rulesOf(task).stop?.(targetingOf(task))),
  tick: (task, ms) => rulesOf(task).update!(targetingOf(task), ms),
  confirm,
  cancel: (task) => tell(task, { type: 'cancel' }),
  receive(task, message) {
    if (task.actor.getSnapshot().value !== 'awaitingClient') return false;
    task.activation.twin.replied?.(task);
    if (Array.isArray(message)) {
      const [endTask, data] = [message[0] === true, judge(task, message[1])];
      tell(task, data ? { type: 'client.data', data, endTask } : { type: 'client.refused', endTask });
    } else {
      // An honest client's instant aim sends data or a cancel. A bare end would leave the chart waiting, so the ability
      // is cancelled.
      if (message === 'end' && isInstant(task)) task.activation.twin.giveUpOnReply?.();
      tell(task, { type: message === 'end' ? 'client.end' : 'client.cancel' });
    }
    return true;
  },
  preview(task) {
    const { id, preview } = rulesOf(task);
    const shown = task.activation.twin.takesInput && preview?.(targetingOf(task));
    return shown ? { ...shown, targeter: id, params: task.input.targeter.params } : undefined;
  },
};

/** On a client, tells the server and goes on in a new prediction window. */
function share(task: Run, message: Json, then: () => void): void {
  const { twin } = task.activation;
  if (twin.takesInput) twin.signal(task.path, message, then);
  else then();
}

function action<Args extends { self: AnyActorRef }>(run: (task: Run, args: Args) => void): (args: Args) => void {
  return (args) => {
    const task = taskOf(args.self) as Run | undefined;
    task?.run(() => run(task, args));
  };
}

/**
 * Wraps an action that sends to the ability's chart, which steps at once. Inside a plain action, XState would warn at
 * each `assign` of that step.
 */
const telling = (run: (task: Run, args: { event: TargetingEvent; context: TargetingContext }) => void): never =>
  enqueueActions(action(run as never)) as never;

function createLogic(): AnyStateMachine {
  const logic = waitTargetDataMachine.provide({
    actions: {
      startTargeter: action((task) => {
        task.state.started = true;
        rulesOf(task).start?.(targetingOf(task));
      }),
      // Sent and not raised, so that a targeter that decides while it starts is heard first.
      confirmAtOnce: action((task) => tell(task, { type: 'confirm', endTask: false })),
      produce: enqueueActions(
        action((task, { enqueue, event }) => {
          const data = produce(task, event.type === 'targeter.confirm' ? event.data : undefined);
          enqueue.raise(data ? { type: 'produced', data } : { type: 'nothing' });
        }),
      ),
      sendValid: telling((task, { event, context }) => {
        const { data } = event as { data: TargetData };
        task.activation.hit = targetIds(data).length > 0;
        share(task, serverProduces(task) ? [context.endTask] : [context.endTask, data as Json], () =>
          task.send({ type: 'target.valid', data }),
        );
      }),
      sendCancelled: telling((task) => share(task, 'cancel', () => task.send({ type: 'target.cancelled' }))),
      endTask: action((task, { event, context }) => {
        // The server is told of an end for want of a target. `sendCancelled` has already told it of a cancel.
        if (event.type === 'nothing' && context.confirmation !== 'instant') share(task, 'end', () => task.end());
        else task.end();
      }),
    },
  });
  const start = (self: AnyActorRef): void => startTask(self, rules as unknown as AnyTaskRules);
  return Object.assign(hookChart(logic, superviseChartsAbove, start), { task: rules });
}

/**
 * Aims with a targeter, and sends `target.valid` with the data, or `target.cancelled`. It finishes after valid data,
 * except in `customMulti`, which goes on until a confirm asks it to end.
 *
 * @example
 * invoke: { src: 'waitTargetData', input: { targeter: unitTarget({ range: 8 }) }, onDone: 'done' },
 * on: {
 *   'target.valid': { actions: ({ context, event }) => context.ability.applyEffectToTarget(burn, event.data) },
 *   'target.cancelled': { actions: 'cancel' },
 * },
 */
export const waitTargetData = /* @__PURE__ */ createLogic() as unknown as TaskLogic<Input, void, Sent>;
