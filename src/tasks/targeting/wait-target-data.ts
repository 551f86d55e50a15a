import { enqueueActions, type AnyActorRef, type AnyStateMachine } from 'xstate';
import { targetIds, type TargetData } from '../../api/target-data.js';
import type { TaskLogic } from '../../api/task-types.js';
import { taskOf } from '../../asc/actors/children.js';
import {
  waitTargetDataMachine,
  type TargetingContext,
  type TargetingEvent,
} from '../../machines/wait-target-data-machine.js';
import { setSnapshot, snapshotOf } from '../../machines/xstate/internals.js';
import { hookChart } from '../../machines/xstate/patched-actors.js';
import { flag, oneOf } from '../../validation/checks.js';
import type { Json } from '../../validation/json.js';
import { superviseChartsAbove } from '../child-chart.js';
import { startTask, taskInput } from '../define-task.js';
import type { AnyTaskRules, TaskRules } from '../task-run.js';
import {
  produce,
  rulesOf,
  serverProduces,
  targetingOf,
  tell,
  type Input,
  type Run,
  type Sent,
  type State,
} from './aim-task.js';
import { alwaysProduces, targeter } from './define-targeter.js';

const isInstant = ({ input }: Run): boolean => (input.confirmation ?? 'instant') === 'instant';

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
      const [endTask, data] = [message[0] === true, task.activation.twin.judgeAim!(task, message[1])];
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
