// Actors that hand their events to a driver of ours, and the system that they share with their children.
import {
  Actor,
  toObserver,
  type AnyActorLogic,
  type AnyActorRef,
  type AnyEventObject,
  type AnyMachineSnapshot,
  type InspectionEvent,
  type Observer,
  type Subscription,
} from 'xstate';
import { noLogic, place } from './bare-actor.js';
import { stopEvent } from './conventions.js';
import { inside, isStopped, parentOf, type Driver, type Internals, type Snapshot } from './internals.js';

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

class DrivenActor extends (Actor as unknown as new (logic: AnyActorLogic) => Omit<Internals, '_send' | '_stop'> & {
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
  // A send to an invoked child that could not be made still has the child's id for its target.
  if (typeof target === 'string' || (isStopped(target) && !inside(target).driver)) return;
  if (this.own || this.host.inspected)
    tell(this, { type: '@xstate.event', sourceRef: source, actorRef: target, event });
  inside(target)._send(event, source);
}

function tell(system: System, report: Report): void {
  // Each report is made for this one call, so it needs no copy.
  report['rootId'] = system.rootId;
  const event = report as unknown as InspectionEvent;
  system.host.inspect(event);
  if (system.own) for (const inspector of system.own) system.host.contain(() => inspector(event));
}

function observe(this: System, report: Report): void {
  const actor = report.actorRef;
  if (report.type === '@xstate.actor') {
    const { systemId } = inside(actor).options;
    // A driven actor is announced once it is whole. One whose `systemId` is taken is about to throw, and never will be.
    if (actor instanceof DrivenActor || (systemId && actor.system.get(systemId))) return;
    this.host.adopt(actor, parentOf(actor)!);
  }
  if (this.own || this.host.inspected) tell(this, report);
  if (report.type !== '@xstate.microstep') return;
  const { driver } = inside(actor);
  if (driver) driver.afterMicrostep?.(report['snapshot'] as AnyMachineSnapshot, report['event'] as AnyEventObject);
  else this.host.childStepped(actor);
}

function inspectSystem(this: System, observer: Parameters<typeof toObserver<InspectionEvent>>[0]): Subscription {
  const inspector = toObserver(observer).next ?? (() => {});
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
  within: { host: SystemHost } | { parent: AnyActorRef; src: string },
): AnyActorRef {
  const actor = new DrivenActor(noLogic) as unknown as AnyActorRef;
  place(actor, logic, 'host' in within ? { id } : { id, parent: within.parent, src: within.src });
  inside(actor)._snapshot = snapshot;
  inside(actor).driver = driver;
  if ('host' in within) {
    const system = systemOf(actor);
    system.host = system.scheduler = within.host;
    system.rootId = actor.sessionId;
    system.own = undefined;
    system.inspect = inspectSystem;
    system._relay = relay;
    system._sendInspectionEvent = observe;
  }
  if (isInspected(actor)) inspect({ type: '@xstate.actor', actorRef: actor });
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

/** Stops a driven actor for good. With `done`, it ends as a chart does in a final state. */
export function retire(actor: AnyActorRef, done?: { output?: unknown }): void {
  const internals = inside(actor);
  if (isStopped(actor)) return;
  const status = done ? 'done' : 'stopped';
  internals.update({ ...internals._snapshot, children: {}, status, output: done?.output }, stopEvent);
  internals._stopProcedure();
  internals._complete();
}
