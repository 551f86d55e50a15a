import { StateMachine, type AnyActorRef, type AnyEventObject } from 'xstate';
import { activationBehind, stopChildren } from '../asc/actors/children.js';
import { reports } from '../machines/xstate/conventions.js';
import { driverOf, logicOf, parentOf, snapshotOf } from '../machines/xstate/internals.js';
import { supervise, supervisorOf, type Supervisor } from '../machines/xstate/patched-actors.js';

/**
 * Keeps the rules of tasks in a chart below the ability's own. Such a chart runs on XState's mailbox, which delivers
 * what a stopped child has sent, stops children oldest first, and leaves them running after an error.
 */
class ChildChart implements Supervisor {
  /** The task behind each event that was sent to the chart. */
  readonly senders = new WeakMap<object, AnyActorRef>();
  /** Tasks whose done event is on its way, in order. XState makes that event, so it is known only by its type. */
  readonly finished: AnyActorRef[] = [];
  private readonly released = new WeakSet<AnyActorRef>();

  constructor(private readonly actor: AnyActorRef) {
    supervise(actor, this);
    actor.subscribe({ complete: () => this.stop([]), error: () => this.stop([]) });
  }

  isStale(event: AnyEventObject): boolean {
    const [next] = this.finished;
    const sender = next && reports(event, 'done', next) ? this.finished.shift() : this.senders.get(event);
    return sender !== undefined && this.released.has(sender);
  }

  release(child: AnyActorRef): void {
    this.released.add(child);
  }

  /** A chart that is over takes all its children with it, also those that its snapshot does not list. */
  stop(leaving: readonly AnyActorRef[]): void {
    const { actor } = this;
    const activation = activationBehind(actor)!;
    // Once an end has been asked for, tasks are left to `releaseTasks`, which runs after the exit actions and `onEnd`.
    if (!activation.state.active) return;
    const isOver = snapshotOf(actor).status !== 'active';
    stopChildren(activation, isOver ? activation.children.filter((child) => parentOf(child) === actor) : leaving);
  }
}

const childChartOf = (actor: AnyActorRef): ChildChart | undefined => supervisorOf(actor) as ChildChart | undefined;

/** Puts the charts between a new task and its ability under the rules of tasks. Most tasks have none. */
export function superviseChartsAbove(task: AnyActorRef): void {
  const parent = parentOf(task);
  if (!parent || driverOf(parent) || !activationBehind(parent)) return;
  for (let chart = parent; !driverOf(chart) && !childChartOf(chart); chart = parentOf(chart)!)
    if (logicOf(chart) instanceof StateMachine) new ChildChart(chart);
  task.subscribe({
    complete: () => void (snapshotOf(task).status === 'done' && childChartOf(parent)?.finished.push(task)),
    error: () => {},
  });
}

/** Lets a child chart drop the event, should it let go of the task before it gets to it. */
export function noteSender(task: AnyActorRef, event: AnyEventObject): void {
  childChartOf(parentOf(task)!)?.senders.set(event, task);
}
