// Every use of XState's underscored members is in this file. test/machines/xstate-contract.test.ts pins what it relies on.
import {
  Actor,
  toObserver,
  type AnyActorLogic,
  type AnyActorRef,
  type AnyActorScope,
  type AnyEventObject,
  type AnyMachineSnapshot,
  type AnyStateNode,
  type InspectionEvent,
  type Observer,
  type Subscription,
} from 'xstate';

type Snapshot = ReturnType<AnyActorRef['getSnapshot']>;

interface Internals {
  id: string;
  _snapshot: Snapshot;
  _parent: AnyActorRef | undefined;
  _processingStatus: 0 | 1 | 2;
  _actorScope: AnyActorScope;
  observers: Set<unknown>;
  options: { input?: unknown };
  logic: AnyActorLogic;
  driver?: Driver;
  attachment?: unknown;
  update(snapshot: Snapshot, event: AnyEventObject): void;
  _send(event: AnyEventObject, source?: AnyActorRef): void;
  _stop(): void;
  _stopProcedure(): void;
  _complete(): void;
}

const inside = (actor: AnyActorRef): Internals => actor as unknown as Internals;

/** Takes the place of an actor's mailbox, which can neither drop a stale event nor survive a throw. */
export interface Driver {
  receive(event: AnyEventObject, source: AnyActorRef | undefined): void;
  /** XState, or a user, has asked the actor to stop. */
  stop(): void;
  /** Brings the snapshot up to date before it is read. */
  refresh?(): void;
  /** Someone is about to subscribe. */
  observe?(): void;
  /** Takes the place of the actor's own list of listeners for emitted events. */
  on?(type: string, handler: (event: AnyEventObject) => void): Subscription;
  afterMicrostep?(snapshot: AnyMachineSnapshot, event: AnyEventObject): void;
}

/** What stands behind one XState system. Its three timer methods replace the system's scheduler. */
export interface SystemHost {
  /** Whether `inspect` has anyone to tell. */
  readonly inspected: boolean;
  inspect(event: InspectionEvent): void;
  /** Runs a user's observer of a driven actor. XState would rethrow its error from a timer, and end the process. */
  contain(run: () => void): void;
  /** Someone has called the system's own `inspect`. */
  inspectorAdded(): void;
  /** An actor that is not driven has been made, and has no snapshot yet. */
  adopt(actor: AnyActorRef, parent: AnyActorRef): void;
  /** Such an actor has taken a microstep. A throw from here stops it. */
  childStepped(actor: AnyActorRef): void;
  schedule(
    source: AnyActorRef,
    target: AnyActorRef,
    event: AnyEventObject,
    delay: number,
    id: string | undefined,
  ): void;
  cancel(source: AnyActorRef, id: string): void;
  /** XState calls this for every actor that stops. */
  cancelAll(actor: AnyActorRef): void;
}

type Report = { type: string; actorRef: AnyActorRef } & Record<string, unknown>;

interface System {
  host: SystemHost;
  rootId: string;
  own: readonly ((event: InspectionEvent) => void)[] | undefined;
  scheduler: SystemHost;
  inspect: typeof inspectSystem;
  _relay: typeof relay;
  _sendInspectionEvent: typeof observe;
}

const systemOf = (actor: AnyActorRef): System => actor.system as unknown as System;

function contained<Args extends unknown[]>(actor: object, run: (...args: Args) => void): (...args: Args) => void {
  return (...args) => systemOf(actor as AnyActorRef).host.contain(() => run(...args));
}

class DrivenActor extends (Actor as unknown as new (
  logic: AnyActorLogic,
  options: object,
) => Omit<Internals, '_send' | '_stop'> & {
  getPersistedSnapshot(options?: unknown): unknown;
  subscribe(observer: Observer<Snapshot>): Subscription;
  on(type: string, handler: (event: AnyEventObject) => void): Subscription;
}) {
  override subscribe(...given: Parameters<typeof toObserver<Snapshot>>): Subscription {
    const { next, error, complete } = toObserver(...given);
    this.driver?.observe?.();
    return super.subscribe({
      next: next && contained(this, next),
      error,
      complete: complete && contained(this, complete),
    });
  }

  override getPersistedSnapshot(options?: unknown): unknown {
    this.driver?.refresh?.();
    return super.getPersistedSnapshot(options);
  }

  override on(type: string, handler: (event: AnyEventObject) => void): Subscription {
    return this.driver?.on?.(type, handler) ?? super.on(type, contained(this, handler));
  }

  _initState(snapshot: Snapshot): void {
    this._snapshot = snapshot;
  }

  _send(event: AnyEventObject, source?: AnyActorRef): void {
    this.driver!.receive(event, source);
  }

  _stop(): void {
    this.driver!.stop();
  }

  getSnapshot(): Snapshot {
    this.driver?.refresh?.();
    return this._snapshot;
  }
}

function relay(this: System, source: AnyActorRef | undefined, target: AnyActorRef, event: AnyEventObject): void {
  if (isStopped(target) && !inside(target).driver) return;
  if (this.own || this.host.inspected)
    tell(this, { type: '@xstate.event', sourceRef: source, actorRef: target, event });
  inside(target)._send(event, source);
}

function tell(system: System, report: Report): void {
  // Each report is made for this one call, so it needs no copy.
  report['rootId'] = system.rootId;
  const event = report as unknown as InspectionEvent;
  system.host.inspect(event);
  if (system.own) for (const inspector of system.own) inspector(event);
}

function observe(this: System, report: Report): void {
  const actor = report.actorRef;
  if (report.type === '@xstate.actor' && !(actor instanceof DrivenActor)) this.host.adopt(actor, parentOf(actor)!);
  if (this.own || this.host.inspected) tell(this, report);
  if (report.type !== '@xstate.microstep') return;
  const { driver } = inside(actor);
  if (driver) driver.afterMicrostep?.(report['snapshot'] as AnyMachineSnapshot, report['event'] as AnyEventObject);
  else this.host.childStepped(actor);
}

function inspectSystem(
  this: System,
  observer: ((event: InspectionEvent) => void) | { next?: (event: InspectionEvent) => void },
): { unsubscribe(): void } {
  const inspector = (event: InspectionEvent): void =>
    typeof observer === 'function' ? observer(event) : observer.next?.(event);
  this.own = [...(this.own ?? []), inspector];
  this.host.inspectorAdded();
  return { unsubscribe: () => void (this.own = this.own?.filter((other) => other !== inspector)) };
}

/** Makes an actor that starts from `snapshot` and hands its events to `driver`. With a host, it is a system's root. */
export function createDrivenActor(
  logic: AnyActorLogic,
  id: string,
  snapshot: Snapshot,
  driver: Driver,
  place: { host: SystemHost } | { parent: AnyActorRef; src: string },
): AnyActorRef {
  const actor = new DrivenActor(logic, { id, snapshot, ...('parent' in place && place) }) as unknown as AnyActorRef;
  inside(actor).driver = driver;
  if ('host' in place) {
    const system = systemOf(actor);
    system.host = system.scheduler = place.host;
    system.rootId = actor.sessionId;
    system.own = undefined;
    system.inspect = inspectSystem;
    system._relay = relay;
    system._sendInspectionEvent = observe;
    inspect({ type: '@xstate.actor', actorRef: actor });
  }
  return actor;
}

export function isInspected(actor: AnyActorRef): boolean {
  const system = systemOf(actor);
  return system.host.inspected || system.own !== undefined;
}

/** Tells the inspectors of an actor's system, if there are any. */
export function inspect(report: Report): void {
  if (isInspected(report.actorRef)) tell(systemOf(report.actorRef), report);
}

/** Whether it has a subscriber, or its system an inspector of its own. */
export const isObserved = (actor: AnyActorRef): boolean =>
  inside(actor).observers.size > 0 || !!systemOf(actor).own?.length;
export const hasStarted = (actor: AnyActorRef): boolean => inside(actor)._processingStatus !== 0;
export const isStopped = (actor: AnyActorRef): boolean => inside(actor)._processingStatus === 2;
export const parentOf = (actor: AnyActorRef): AnyActorRef | undefined => inside(actor)._parent;
export const inputOf = (actor: AnyActorRef): unknown => inside(actor).options.input;
export const logicOf = (actor: AnyActorRef): AnyActorLogic => inside(actor).logic;
export const driverOf = (actor: AnyActorRef): Driver | undefined => inside(actor).driver;
export const attachmentOf = (actor: AnyActorRef): unknown => inside(actor).attachment;
export const attach = (actor: AnyActorRef, attachment: unknown): void => void (inside(actor).attachment = attachment);
export const rename = (actor: AnyActorRef, id: string): void => void (inside(actor).id = id);
export const stopActor = (actor: AnyActorRef): void => void inside(actor)._stop();
export const emitFrom = (actor: AnyActorRef, event: AnyEventObject): void => inside(actor)._actorScope.emit(event);
export const sendFrom = (source: AnyActorRef, target: AnyActorRef, event: AnyEventObject): void =>
  systemOf(source)._relay(source, target, event);

/** The snapshot as it was last written, with no refresh. */
export const snapshotOf = (actor: AnyActorRef): AnyMachineSnapshot => inside(actor)._snapshot;
/** Writes a snapshot and tells nobody. */
export const setSnapshot = (actor: AnyActorRef, snapshot: Snapshot): void => void (inside(actor)._snapshot = snapshot);
/** Writes a snapshot and tells observers and inspectors. One that is done stops the actor and tells its parent. */
export const publish = (actor: AnyActorRef, snapshot: Snapshot, event: AnyEventObject): void =>
  inside(actor).update(snapshot, event);

/** Stops a driven actor for good. */
export function retire(actor: AnyActorRef): void {
  const internals = inside(actor);
  if (isStopped(actor)) return;
  internals.update({ ...internals._snapshot, children: {}, status: 'stopped' }, { type: 'xstate.stop' });
  internals._stopProcedure();
  internals._complete();
}

/** The state nodes that a snapshot is in, ancestors included. */
export const nodesOf = (snapshot: AnyMachineSnapshot): readonly AnyStateNode[] => snapshot._nodes;

/** The transitions that an inspected microstep took. */
export const transitionsOf = (
  event: Extract<InspectionEvent, { type: '@xstate.microstep' }>,
): typeof event._transitions => event._transitions;
