import type { AnyActorRef, AnyActorScope, AnyEventObject, AnyMachineSnapshot, AnyStateMachine } from 'xstate';
import { inspect, isInspected } from './driven-actor.js';
import { emitFrom, hasStarted, nodesOf, setSnapshot, snapshotOf, type Driver } from './internals.js';
import { invokesOf, withoutChild } from './invokes.js';

/** An ability that runs for hours may spawn children without end, so only this many ids are remembered. */
const MAX_FINISHED = 100;

type Action = Parameters<AnyActorScope['actionExecutor']>[0];

function invokes(snapshot: AnyMachineSnapshot, id: string): boolean {
  for (const node of nodesOf(snapshot)) for (const each of invokesOf(node)) if (each.id === id) return true;
  return false;
}

function executeIn(this: RunnerScope, action: Action): void {
  this.runner.execute(action);
}

/** What XState's interpreter is given in place of the actor's own scope. */
class RunnerScope {
  readonly self: AnyActorRef;
  readonly id: string;
  readonly sessionId: string;
  readonly system: AnyActorRef['system'];
  readonly logger: AnyActorScope['logger'];

  constructor(readonly runner: ChartRunner) {
    const { actor } = runner;
    this.self = actor;
    this.id = actor.id;
    this.sessionId = actor.sessionId;
    this.system = actor.system;
    this.logger = (actor as unknown as AnyActorScope).logger;
  }

  get actionExecutor(): typeof executeIn {
    return executeIn;
  }

  /** Each microstep would wrap the executor to list its actions. Nobody reads that list, and V8 keeps it until a full collection. */
  set actionExecutor(_wrapped: typeof executeIn) {}

  defer(run: () => void): void {
    this.runner.defer(run);
  }

  emit(event: AnyEventObject): void {
    emitFrom(this.self, event);
  }

  stopChild(child: AnyActorRef): void {
    this.runner.stopChild(child);
  }
}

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
  /** The ids of spawned children that have finished. They are unknown after a restore, and once there are too many. */
  protected finished: string[] | 'unknown' | undefined = undefined;

  abstract receive(event: AnyEventObject, source: AnyActorRef | undefined): void;
  abstract stop(): void;
  /** The game's code has thrown. This must ask for the end, so that `marked` is true afterwards. */
  abstract contain(error: unknown): void;
  /** The chart has let go of a child. */
  protected abstract release(child: AnyActorRef): void;
  /** A child is about to start, so those that were released must stop first. */
  protected abstract stopReleased(): void;
  /** A microstep is over. This asks for the end if the chart has reached its final state. */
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

  /** Whether XState would still list a child of this id, though it has finished. A send to it is then no mistake. */
  hadChild(id: string | undefined, snapshot: AnyMachineSnapshot): boolean {
    return id !== undefined && (this.finished === 'unknown' || this.finished?.includes(id) || invokes(snapshot, id));
  }

  /** Takes a finished child out of the snapshot, where XState would leave it. */
  protected forget(child: AnyActorRef): void {
    const snapshot = snapshotOf(this.actor);
    if (snapshot.children[child.id] !== child) return;
    setSnapshot(this.actor, withoutChild(snapshot, child.id));
    if (this.finished === 'unknown' || this.hadChild(child.id, snapshot)) return;
    this.finished ??= [];
    if (this.finished.push(child.id) > MAX_FINISHED) this.finished = 'unknown';
  }

  /** Returns the snapshot that the event leads to. After a throw, that is the last whole one. */
  protected step(machine: AnyStateMachine, event: AnyEventObject): AnyMachineSnapshot {
    const before = (this.latest = snapshotOf(this.actor));
    try {
      const next = machine.transition(
        before,
        event,
        (this.scope ??= new RunnerScope(this) as unknown as AnyActorScope),
      ) as AnyMachineSnapshot;
      if (this.halted) (next as { status: string }).status = 'active';
      return next;
    } catch (error) {
      // Once an end has been asked for, actions are skipped. A throw is then likely their absence, so it is not reported.
      if (!this.skipping) this.contain(error);
      return this.latest;
    } finally {
      this.latest = undefined;
      this.halted = this.exiting = false;
    }
  }

  /** Lets go of what only a running chart needs, since a world may hold many thousands of idle ones. */
  protected rest(): void {
    this.scope = this.left = this.finished = undefined;
    this.deferred.length = 0;
  }

  execute({ type, exec, info, params }: Action): void {
    if (this.halted || (this.skipping && type !== 'xstate.stopChild')) return;
    if (isInspected(this.actor)) inspect({ type: '@xstate.action', actorRef: this.actor, action: { type, params } });
    if (type === 'xstate.spawnChild') this.deferred.push(() => this.stopReleased());
    try {
      exec?.(info, params);
    } catch (error) {
      this.contain(error);
    }
  }

  defer(run: () => void): void {
    this.deferred.push(run);
  }

  stopChild(child: AnyActorRef): void {
    this.release(child);
    if (!hasStarted(child)) this.stopReleased();
  }
}
