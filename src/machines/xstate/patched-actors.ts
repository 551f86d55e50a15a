// Changes to actors that run on XState's own mailbox: tasks, child charts, and the children of a restored ability.
import {
  createActor,
  type AnyActorLogic,
  type AnyActorRef,
  type AnyActorScope,
  type AnyEventObject,
  type AnyStateMachine,
} from 'xstate';
import { inside, parentOf, sendFrom, stopActor } from './internals.js';

export interface Supervisor {
  /** Whether the chart must not see this event. */
  isStale(event: AnyEventObject): boolean;
  /** The chart has let go of a child. */
  release(child: AnyActorRef): void;
  /** Called once the step is over, with all that it let go of, and before XState stops any of them. */
  stop(leaving: readonly AnyActorRef[]): void;
}

/** Puts one actor of a chart under a supervisor, by giving it logic of its own. */
export function supervise(actor: AnyActorRef, supervisor: Supervisor): void {
  const machine = inside(actor).logic;
  function watching(scope: AnyActorScope): AnyActorScope {
    const leaving: AnyActorRef[] = [];
    return {
      ...scope,
      actionExecutor: (action) => {
        const child = action.type === 'xstate.stopChild' && (action.params as unknown as AnyActorRef | undefined);
        if (child && parentOf(child) === actor) {
          supervisor.release(child);
          if (leaving.push(child) === 1) scope.defer(() => supervisor.stop(leaving));
        }
        scope.actionExecutor(action);
      },
    };
  }
  inside(actor).logic = Object.assign(Object.create(machine), {
    supervisor,
    // XState's `start` would start the first state's children before its entry actions. Without it, they start after those.
    start: undefined,
    transition: (snapshot: unknown, event: AnyEventObject, scope: AnyActorScope): unknown =>
      supervisor.isStale(event) ? snapshot : machine.transition(snapshot, event, watching(scope)),
  });
}

export const supervisorOf = (actor: AnyActorRef): Supervisor | undefined =>
  (inside(actor).logic as { supervisor?: Supervisor }).supervisor;

/** Changes a chart that has no children, so that it tells of each of its actors as that is made, and as it starts. */
export function hookChart(
  machine: AnyStateMachine,
  made: (self: AnyActorRef) => void,
  started: (self: AnyActorRef) => void,
): AnyStateMachine {
  const { getInitialSnapshot } = machine;
  return Object.assign(machine, {
    getInitialSnapshot: (scope: AnyActorScope, input: unknown) => (made(scope.self), getInitialSnapshot(scope, input)),
    start: (_snapshot: unknown, { self }: AnyActorScope) => started(self),
  });
}

/** An actor that is stopped from the first, and only shows this snapshot. */
export function createStoppedActor(id: string, snapshot: object, parent: AnyActorRef | undefined): AnyActorRef {
  const same = (): object => snapshot;
  const logic = { getInitialSnapshot: same, transition: same, getPersistedSnapshot: same };
  const actor = createActor(logic as unknown as AnyActorLogic, { id, parent });
  stopActor(actor);
  return actor;
}

/** Starts a restored child. Its `systemId` is claimed only now, so that a restore that failed earlier holds none. */
export function startRestored(actor: AnyActorRef, systemId: string | undefined): void {
  Object.assign(actor, { systemId }).start();
}

/** Turns on `syncSnapshot` for a running child. Given as an option, it would report the restored snapshot as new. */
export function syncSnapshots(actor: AnyActorRef): void {
  inside(actor).options.syncSnapshot = true;
  actor.subscribe({
    next: (snapshot) =>
      snapshot.status === 'active' &&
      sendFrom(actor, parentOf(actor)!, { type: `xstate.snapshot.${actor.id}`, snapshot }),
    error: () => {},
  });
}
