import type { AnyActorRef, AnyActorScope, AnyEventObject, AnyMachineSnapshot, AnyStateMachine } from 'xstate';
import { emitFrom, hasStarted, inspect, isInspected, snapshotOf, type Driver } from './internals.js';

type Action = Parameters<AnyActorScope['actionExecutor']>[0];

/**
 * Runs steps of a chart on XState's interpreter, in a scope of its own. That scope is what lets a step be cut short
 * by an end, and lets the chart outlive a throw.
 */
export abstract class ChartRunner implements Driver {
  abstract readonly actor: AnyActorRef;
  /** Whether the chart has been asked to end. */
  abstract readonly marked: boolean;
  /** Whether exit actions are running, which an end does not skip. */
  exiting = false;
  /** What the last step put off until its snapshot was written: starts, stops, sends and timers. */
  protected readonly deferred: (() => void)[] = [];
  private scope: AnyActorScope | undefined = undefined;
  /** The snapshot after the last whole microstep. */
  private latest: AnyMachineSnapshot | undefined = undefined;
  private halted = false;
  /** States whose exit actions must not run: they have run already, or the state's entry was skipped. */
  private left: Set<string> | undefined = undefined;

  abstract receive(event: AnyEventObject, source: AnyActorRef | undefined): void;
  abstract stop(): void;
  /** User code has thrown. This must mark the chart. */
  abstract contain(error: unknown): void;
  /** The chart has let go of a child. */
  protected abstract release(child: AnyActorRef): void;
  /** A child is about to start, so those that were released must stop first. */
  protected abstract stopReleased(): void;
  /** A microstep is over. This may mark the chart. */
  protected abstract review(snapshot: AnyMachineSnapshot, event: AnyEventObject): void;

  get skipping(): boolean {
    return this.marked && !this.exiting;
  }

  stateEntered(id: string): void {
    if (this.marked) (this.left ??= new Set()).add(id);
    else this.left?.delete(id);
  }

  exitBegins(id: string): void {
    this.exiting = !this.left?.has(id);
    (this.left ??= new Set()).add(id);
  }

  exitEnds(): void {
    this.exiting = false;
  }

  afterMicrostep(snapshot: AnyMachineSnapshot, event: AnyEventObject): void {
    this.latest = snapshot;
    if (!this.marked) this.review(snapshot, event);
    if (!this.marked) return;
    // The interpreter takes microsteps for as long as the status is active. `step` puts it back.
    this.halted = true;
    (snapshot as { status: string }).status = 'stopped';
  }

  /** Returns the snapshot that the event leads to. After a throw, that is the last whole one. */
  protected step(machine: AnyStateMachine, event: AnyEventObject): AnyMachineSnapshot {
    const before = (this.latest = snapshotOf(this.actor));
    try {
      const next = machine.transition(before, event, (this.scope ??= this.createScope())) as AnyMachineSnapshot;
      if (this.halted) (next as { status: string }).status = 'active';
      return next;
    } catch (error) {
      // Past the mark, whatever throws has only missed the actions that were skipped.
      if (!this.skipping) this.contain(error);
      return this.latest;
    } finally {
      this.latest = undefined;
      this.halted = this.exiting = false;
    }
  }

  /** Lets go of what only a running chart needs, since a world may hold many thousands of idle ones. */
  protected rest(): void {
    this.scope = this.left = undefined;
    this.deferred.length = 0;
  }

  private execute({ type, exec, info, params }: Action): void {
    if (this.halted || (this.skipping && type !== 'xstate.stopChild')) return;
    if (isInspected(this.actor)) inspect({ type: '@xstate.action', actorRef: this.actor, action: { type, params } });
    if (type === 'xstate.spawnChild') this.deferred.push(() => this.stopReleased());
    try {
      exec?.(info, params);
    } catch (error) {
      this.contain(error);
    }
  }

  private createScope(): AnyActorScope {
    const { actor } = this;
    return {
      self: actor,
      id: actor.id,
      sessionId: actor.sessionId,
      system: actor.system,
      logger: (actor as unknown as AnyActorScope).logger,
      defer: (run) => void this.deferred.push(run),
      emit: (event) => emitFrom(actor, event),
      stopChild: (child) => {
        this.release(child);
        if (!hasStarted(child)) this.stopReleased();
      },
      actionExecutor: (action) => this.execute(action),
    };
  }
}
