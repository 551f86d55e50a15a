// Puts the parts of a chart into words, for diagrams and the inspector.
import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { LIFECYCLE_ID } from '../ability-lifecycle.js';
import { isBuiltInName } from './conventions.js';
import { invokesOf } from './invokes.js';

function nameOf(reference: unknown): string {
  if (typeof reference === 'string') return reference;
  const { type, name } = reference as { type?: string; name?: string };
  // A function written in place takes the name of the key that holds it.
  return type ?? (name && !['entry', 'exit', 'actions', 'guard'].includes(name) ? name : 'inline');
}

export function guardName(guard: unknown): string {
  const { check, guards, stateValue } = guard as { check?: { name: string }; guards?: unknown[]; stateValue?: unknown };
  if (stateValue !== undefined) return `in ${typeof stateValue === 'string' ? stateValue : JSON.stringify(stateValue)}`;
  if (!check || !guards) return nameOf(guard);
  // XState does not label `and`, `or` and `not`, so each is told apart by running it on known inputs.
  const answer = (...inner: boolean[]): boolean =>
    (check as unknown as (snapshot: object, args: object, guard: object) => boolean)(
      { machine: { implementations: { guards: {} } } },
      {},
      { guards: inner.map((value) => () => value) },
    );
  const parts = guards.map((inner) => (Object(inner).guards?.length > 1 ? `(${guardName(inner)})` : guardName(inner)));
  return answer(false) ? `not ${parts[0]}` : parts.join(answer(true, false) ? ' or ' : ' and ');
}

/** XState's own actions, such as `assign`, are left out. */
export const actionNames = (actions: readonly unknown[]): string[] =>
  actions.map(nameOf).filter((name) => !isBuiltInName(name));

/** What an `invoke` or a spawn runs, by the name that its author knows. */
export function sourceName(source: unknown): string {
  if (typeof source === 'string') return source;
  return (source as { config?: { id?: string } }).config?.id ?? 'actor';
}

export function invoked(node: AnyStateNode): { id: string; name: string }[] {
  const written = [node.config.invoke ?? []].flat();
  return invokesOf(node).map(({ id }, index) => ({ id, name: sourceName(written[index]!.src) }));
}

/** The event of a transition, with XState's own events put into words. */
export function eventName({ eventType, source }: AnyTransitionDefinition): string {
  if (!eventType) return 'always';
  if (eventType.startsWith('xstate.done.state.')) return 'done';
  if (eventType.startsWith('xstate.after.')) {
    const delay = eventType.slice('xstate.after.'.length, -source.id.length - 1);
    return Number.isNaN(+delay) ? `after ${delay}` : `after ${delay} ms`;
  }
  const [, outcome, id] = /^xstate\.(done|error|snapshot)\.(?:actor\.)?(.*)$/s.exec(eventType) ?? [];
  if (outcome) return `${invoked(source).find((each) => each.id === id)?.name ?? id} ${outcome}`;
  return eventType.replace(/^@(ability|asc)\./, '');
}

/** The lifecycle's last resort for a child's error is left out, as XState's own is. */
export function transitionsFrom(node: AnyStateNode): AnyTransitionDefinition[] {
  const all = [...[...node.transitions.values()].flat(), ...(node.always ?? [])];
  return node.id === LIFECYCLE_ID ? [] : all;
}
