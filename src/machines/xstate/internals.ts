// The members of XState's actors and snapshots that are not public. Whatever else depends on XState's insides is in
// this folder too. test/machines/xstate-contract.test.ts pins what it relies on.
import type {
  AnyActorLogic,
  AnyActorRef,
  AnyActorScope,
  AnyEventObject,
  AnyMachineSnapshot,
  AnyStateNode,
  InspectionEvent,
  Subscription,
} from 'xstate';

export type Snapshot = ReturnType<AnyActorRef['getSnapshot']>;

export interface Internals {
  id: string;
  _snapshot: Snapshot;
  _parent: AnyActorRef | undefined;
  _processingStatus: 0 | 1 | 2;
  _actorScope: AnyActorScope;
  observers: Set<unknown>;
  options: { input?: unknown; systemId?: string; syncSnapshot?: boolean };
  logic: AnyActorLogic;
  system: {
    _relay(source: AnyActorRef, target: AnyActorRef, event: AnyEventObject): void;
    _unregister(actor: AnyActorRef): void;
    _sendInspectionEvent(event: { type: string; actorRef: AnyActorRef }): void;
  };
  driver?: Driver;
  attachment?: unknown;
  update(snapshot: Snapshot, event: AnyEventObject): void;
  _send(event: AnyEventObject, source?: AnyActorRef): void;
  _initState(): void;
  _stop(): void;
  _stopProcedure(): void;
  _complete(): void;
}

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

/** For this folder only. */
export const inside = (actor: AnyActorRef): Internals => actor as unknown as Internals;
export const hasStarted = (actor: AnyActorRef): boolean => inside(actor)._processingStatus !== 0;
export const isStopped = (actor: AnyActorRef): boolean => inside(actor)._processingStatus === 2;
export const parentOf = (actor: AnyActorRef): AnyActorRef | undefined => inside(actor)._parent;
export const inputOf = (actor: AnyActorRef): unknown => inside(actor).options.input;
export const syncsSnapshots = (actor: AnyActorRef): boolean | undefined => inside(actor).options.syncSnapshot;
export const logicOf = (actor: AnyActorRef): AnyActorLogic => inside(actor).logic;
export const driverOf = (actor: AnyActorRef): Driver | undefined => inside(actor).driver;
export const attachmentOf = (actor: AnyActorRef): unknown => inside(actor).attachment;
export const attach = (actor: AnyActorRef, attachment: unknown): void => void (inside(actor).attachment = attachment);
export const rename = (actor: AnyActorRef, id: string): void => void (inside(actor).id = id);
export const emitFrom = (actor: AnyActorRef, event: AnyEventObject): void => inside(actor)._actorScope.emit(event);

/** The snapshot as it was last written, with no refresh. */
export const snapshotOf = (actor: AnyActorRef): AnyMachineSnapshot => inside(actor)._snapshot;
/** Writes a snapshot and tells nobody. */
export const setSnapshot = (actor: AnyActorRef, snapshot: Snapshot): void => void (inside(actor)._snapshot = snapshot);
/** Writes a snapshot and tells observers and inspectors. One that is done stops the actor and tells its parent. */
export const publish = (actor: AnyActorRef, snapshot: Snapshot, event: AnyEventObject): void =>
  inside(actor).update(snapshot, event);

export function sendFrom(source: AnyActorRef, target: AnyActorRef, event: AnyEventObject): void {
  inside(source).system._relay(source, target, event);
}

/** Stops an actor, and frees its `systemId`, which XState would keep for good if the actor never started. */
export function stopActor(actor: AnyActorRef): void {
  inside(actor)._stop();
  inside(actor).system._unregister(actor);
}

/** The state nodes that a snapshot is in, ancestors included. */
export const nodesOf = (snapshot: AnyMachineSnapshot): readonly AnyStateNode[] => snapshot._nodes;

/** The transitions that an inspected microstep took. */
export const transitionsOf = (
  event: Extract<InspectionEvent, { type: '@xstate.microstep' }>,
): typeof event._transitions => event._transitions;

/** Gives an idle actor another chart to run. */
export const setLogic = (actor: AnyActorRef, logic: AnyActorLogic): void => void (inside(actor).logic = logic);
