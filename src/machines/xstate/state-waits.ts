// What a state starts when it is entered and then waits for: its `after` timers, its invoked actors and its `always`.
import type { AnyMachineSnapshot, AnyStateNode } from 'xstate';
import { nodesOf } from './internals.js';
import { invokesOf, startOf } from './invokes.js';

export interface StateWait {
  /** The type of an `after`'s event, or else a name that no event has. */
  readonly name: string;
  readonly node: AnyStateNode;
  /** The action that starts it. An `always` has none: any step tries it. */
  readonly start?: unknown;
  /** For an `after`, its delay: a time or a name. */
  readonly delay?: number | string;
  readonly invoke?: { readonly id: string; readonly src: unknown; readonly input?: unknown };
}

export const INVOKE_PREFIX = 'invoke.';
export const isAfter = (type: string | undefined): boolean => type?.startsWith('xstate.after.') ?? false;

/** XState adds a delayed `raise` to a state's entry for each `after`. */
type Raise = { readonly id?: string; readonly delay: number | string };

export function waitsOf(snapshot: AnyMachineSnapshot): StateWait[] {
  return nodesOf(snapshot).flatMap((node): StateWait[] => [
    ...(node.entry as unknown as Raise[]).flatMap((start) =>
      isAfter(start.id) ? { name: start.id!, node, start, delay: start.delay } : [],
    ),
    ...invokesOf(node).map((invoke) => ({
      name: INVOKE_PREFIX + invoke.id,
      node,
      invoke,
      start: startOf(invoke),
    })),
    ...(node.always ? [{ name: `always.${node.id}`, node }] : []),
  ]);
}
