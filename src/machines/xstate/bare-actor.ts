// XState merges an actor's options with a spread. On Node 20 each option then makes a new hidden class, which costs more than
// the rest of the actor. So an actor is made with no options, and put in its place afterwards.
import { Actor, type AnyActorLogic, type AnyActorRef } from 'xstate';
import { inside } from './internals.js';

/** Stands in while an actor is made, so that no chart works out a snapshot. */
export const noLogic = { getInitialSnapshot: () => undefined } as unknown as AnyActorLogic;

export interface Placement {
  readonly id: string;
  /** Without one, it stays the root of the system that it was made with. */
  readonly parent?: AnyActorRef;
  readonly src?: string | undefined;
}

/** Gives an actor that was made with `noLogic` what its constructor would have taken from its options. */
export function place(actor: AnyActorRef, logic: AnyActorLogic, { id, parent, src }: Placement): void {
  const internals = inside(actor);
  internals.id = internals._actorScope.id = id;
  internals.logic = logic;
  actor.src = src ?? logic;
  if (!parent) return;
  internals._parent = parent;
  actor.system = internals._actorScope.system = parent.system;
}

/** Does what `createActor` does for a child. */
export function createChildActor(logic: AnyActorLogic, placement: Placement, input?: unknown): AnyActorRef {
  const actor = new Actor(noLogic);
  place(actor, logic, placement);
  const internals = inside(actor);
  internals.options = { input };
  internals.system._sendInspectionEvent({ type: '@xstate.actor', actorRef: actor });
  internals._initState();
  return actor;
}
