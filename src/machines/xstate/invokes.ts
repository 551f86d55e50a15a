// XState turns each `invoke` into a `spawnChild` on entry and a `stopChild` on exit, anew every time. Each of those rebuilds the
// snapshot's value and tags, and the first makes its actor from options, which is slow (see bare-actor.ts). Together that
// was a quarter of a cast. Here each state is given the same two actions once, with a cheaper way to resolve them.
import {
  spawnChild,
  stopChild,
  type AnyActorLogic,
  type AnyActorScope,
  type AnyMachineSnapshot,
  type AnyStateNode,
} from 'xstate';
import { createChildActor } from './bare-actor.js';
import { logicNamed } from './conventions.js';

type Invoke = AnyStateNode['invoke'][number];
type Args = { readonly event: unknown };

const declared = new WeakMap<AnyStateNode, readonly Invoke[]>();

/** What a state invokes. Its own `invoke` is empty once `resolveInvokesOnce` has been at it. */
export const invokesOf = (node: AnyStateNode): readonly Invoke[] => declared.get(node) ?? node.invoke;

/** The action that XState would run to start it. */
export const startOf = (invoke: Invoke): object =>
  spawnChild(invoke.src as never, { ...invoke, syncSnapshot: !!invoke.onSnapshot } as never);

function leanStart(node: AnyStateNode, invoke: Invoke): object {
  const { id, input, systemId, onSnapshot } = invoke;
  const src = invoke.src as string;
  const logic = logicNamed(node.machine, src) as AnyActorLogic | undefined;
  if (!logic || systemId || onSnapshot || id === '__proto__') return startOf(invoke);
  function resolve({ self }: AnyActorScope, snapshot: AnyMachineSnapshot, { event }: Args): unknown[] {
    const given: unknown =
      typeof input === 'function' ? input({ context: snapshot.context, event, self } as never) : input;
    const actorRef = createChildActor(logic!, { id, parent: self, src }, given);
    const children = Object.assign({}, snapshot.children);
    children[id] = actorRef;
    return [
      { ...snapshot, children },
      { id, systemId, actorRef, src, input: given },
    ];
  }
  return Object.assign(startOf(invoke), { resolve });
}

function leanStop({ id }: Invoke): object {
  function resolve(_scope: AnyActorScope, snapshot: AnyMachineSnapshot): unknown[] {
    const child: unknown = snapshot.children[id];
    return [child ? withoutChild(snapshot, id) : snapshot, child];
  }
  return Object.assign(stopChild(id), { resolve });
}

export function withoutChild(snapshot: AnyMachineSnapshot, id: string): AnyMachineSnapshot {
  const children: Record<string, unknown> = {};
  for (const key in snapshot.children) if (key !== id) children[key] = snapshot.children[key];
  return { ...snapshot, children };
}

/** Lets an entry action send to a child that its state is about to invoke. */
function announce(invokes: readonly Invoke[]): object {
  function resolve(...all: [unknown, unknown, unknown, unknown, unknown, { deferredActorIds: string[] }]): unknown[] {
    for (const { id } of invokes) all[5].deferredActorIds.push(id);
    return [all[1]];
  }
  return Object.assign(() => {}, { type: 'xstate.marker', resolve });
}

/** Does that for a state and all below it. */
export function resolveInvokesOnce(node: AnyStateNode): void {
  const { invoke, entry, exit } = node;
  for (const child of Object.values(node.states)) resolveInvokesOnce(child);
  // As a field, it also spares the interpreter a look-up in XState's cache.
  Object.defineProperty(node, 'invoke', { value: [] });
  if (invoke.length === 0) return;
  declared.set(node, invoke);
  node.entry = [announce(invoke), ...entry, ...invoke.map((each) => leanStart(node, each))] as never;
  node.exit = [...exit, ...invoke.map(leanStop)] as never;
  // To a tool that reads the chart, the state looks as it was written.
  const asWritten = Object.create(node, { invoke: { value: invoke }, entry: { value: entry }, exit: { value: exit } });
  Object.defineProperty(node, 'definition', {
    get: () => Reflect.get(Object.getPrototypeOf(node), 'definition', asWritten),
  });
}
