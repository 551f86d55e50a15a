// The names that XState makes up for events and invoked actors, and the messages of its errors.
import type { AnyActorRef, AnyEventObject, AnyStateMachine } from 'xstate';

export const initEvent = { type: 'xstate.init' };
export const stopEvent = { type: 'xstate.stop' };
export const ANY_CHILD_ERROR = 'xstate.error.actor.*';

/** Whether XState made up this name of an event, an action or an actor's logic. */
export const isBuiltInName = (name: string): boolean => name.startsWith('xstate.');

/** Whether the event is XState's report that this child has ended in that way. */
export const reports = (event: AnyEventObject, outcome: 'done' | 'error', child: AnyActorRef): boolean =>
  event.type === `xstate.${outcome}.actor.${child.id}`;

/** The logic behind a child's `src`. That of an inline `invoke` is named by its place in the chart. */
export function logicNamed(machine: AnyStateMachine, src: string): unknown {
  const [, index, id] = /^xstate\.invoke\.(\d+)\.(.*)/.exec(src) ?? [];
  if (id !== undefined) return [machine.getStateNodeById(id).config.invoke].flat()[Number(index)]?.src;
  const { actors } = machine.implementations;
  return Object.hasOwn(actors, src) ? actors[src] : undefined;
}

export const isEndlessLoop = (error: unknown): error is Error =>
  error instanceof Error && error.message.startsWith('Infinite loop detected');

/** The id of the child that a `sendTo` could not find, if that is what the error says. */
export const missingTarget = (error: unknown): string | undefined =>
  error instanceof Error ? /^Unable to send event to actor '(.*)' from machine/s.exec(error.message)?.[1] : undefined;
