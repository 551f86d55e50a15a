import { StateMachine, type AnyActorLogic, type AnyActorRef, type AnyActorScope, type AnyEventObject } from 'xstate';
import { activationBehind, stopChildren } from '../asc/actors/children.js';
import { driverOf, logicOf, parentOf, snapshotOf } from '../machines/xstate/internals.js';

/**
 * Keeps the rules of tasks in a chart below the ability's own. Such a chart runs on XState's mailbox, which delivers
 * what a stopped child has sent, stops children oldest first, and leaves them running after an error.
 */
class ChildChart {
  /** The task behind each event that was sent to the chart. */
  readonly senders = new WeakMap<object, AnyActorRef>();
  /** Tasks whose done event is on its way, in order. XState makes that event, so it is known only by its type. */
  readonly finished: AnyActorRef[] = [];
  private readonly released = new WeakSet<AnyActorRef>();

  constructor(
    private readonly actor: AnyActorRef,
    machine: AnyActorLogic,
  ) {
    const logic = Object.assign(Object.create(machine), {
      childChart: this,
      // XState's would start the first state's children ahead of its entry actions. Each starts anyway, after those.
      start: undefined,
      transition: (snapshot: unknown, event: AnyEventObject, scope: AnyActorScope): unknown =>
        this.isStale(event) ? snapshot : machine.transition(snapshot, event, this.watching(scope)),
    });
    Object.assign(actor, { logic });
    actor.subscribe({ complete: () => this.stop([]), error: () => this.stop([]) });
  }

  private isStale(event: AnyEventObject): boolean {
    const [next] = this.finished;
    const sender =
      next && event.type === `xstate.done.actor.${next.id}` ? this.finished.shift() : this.senders.get(event);
    return sender !== undefined && this.released.has(sender);
  }

  /** A scope that notes the children that a step lets go of, and stops them together. */
  private watching(scope: AnyActorScope): AnyActorScope {
    const leaving: AnyActorRef[] = [];
    return {
      ...scope,
      actionExecutor: (action) => {
        const child = action.type === 'xstate.stopChild' && (action.params as unknown as AnyActorRef | undefined);
        if (child && parentOf(child) === this.actor) {
          this.released.add(child);
          if (leaving.push(child) === 1) scope.defer(() => this.stop(leaving));
        }
        scope.actionExecutor(action);
      },
    };
  }

  /** A chart that is over takes all its children with it, also those that its snapshot does not list. */
  private stop(leaving: readonly AnyActorRef[]): void {
    const { actor } = this;
    const activation = activationBehind(actor)!;
    // After the mark, tasks stay until the end's own step for them.
    if (!activation.state.active) return;
    const isOver = snapshotOf(actor).status !== 'active';
    stopChildren(activation, isOver ? activation.children.filter((child) => parentOf(child) === actor) : leaving);
  }
}

const childChartOf = (actor: AnyActorRef): ChildChart | undefined =>
  (logicOf(actor) as { childChart?: ChildChart }).childChart;

/** Puts the charts between a new task and its ability under the rules of tasks. Most tasks have none. */
export function superviseChartsAbove(task: AnyActorRef): void {
  const parent = parentOf(task);
  if (!parent || driverOf(parent) || !activationBehind(parent)) return;
  for (let chart = parent; !driverOf(chart) && !childChartOf(chart); chart = parentOf(chart)!)
    if (logicOf(chart) instanceof StateMachine) new ChildChart(chart, logicOf(chart));
  task.subscribe({
    complete: () => void (snapshotOf(task).status === 'done' && childChartOf(parent)?.finished.push(task)),
    error: () => {},
  });
}

/** Lets a child chart drop the event, should it let go of the task before it gets to it. */
export function noteSender(task: AnyActorRef, event: AnyEventObject): void {
  childChartOf(parentOf(task)!)?.senders.set(event, task);
}
