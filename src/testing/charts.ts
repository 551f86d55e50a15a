import type { AnyStateNode } from 'xstate';
import type { AbilityRules } from '../asc/state/ability-rules.js';
import type { Activation } from '../asc/state/activation.js';
import type { Spec } from '../asc/state/spec.js';
import { activeNodeOf, LIFECYCLE_PREFIX } from '../machines/ability-lifecycle.js';
import { isBuiltInName } from '../machines/xstate/conventions.js';
import { nodesOf, snapshotOf } from '../machines/xstate/internals.js';
import type * as library from '../tasks/library/index.js';

type Library = typeof library;
type TaskEvent = NonNullable<Extract<Library[keyof Library], { transition: unknown }>['sends']>;

/**
 * What the library's own tasks send. A game does not, so a chart that waits for one without its task waits in vain.
 * The compiler holds the list to the tasks' types, both ways.
 */
export const taskEvents: Readonly<Record<TaskEvent['type'], true>> = {
  'ability.activated': true,
  'ability.committed': true,
  'ability.ended': true,
  'attribute.changed': true,
  'attribute.ratioThreshold': true,
  'attribute.threshold': true,
  'effect.applied': true,
  'effect.blocked': true,
  'effect.invalidHandle': true,
  'effect.removed': true,
  'effect.stackChanged': true,
  'event.received': true,
  'input.cancelled': true,
  'input.confirmed': true,
  'input.pressed': true,
  'input.released': true,
  'input.timedOut': true,
  'montage.blendOut': true,
  'montage.cancelled': true,
  'montage.completed': true,
  'montage.interrupted': true,
  'overlap.began': true,
  'repeat.performed': true,
  'spawn.didNotSpawn': true,
  'spawn.succeeded': true,
  'tag.added': true,
  'tag.countChanged': true,
  'tag.queryMet': true,
  'tag.removed': true,
  'target.cancelled': true,
  'target.valid': true,
};

/** A state's path in the game's own chart. The lifecycle's states have none. */
export const pathOf = (node: AnyStateNode): string => node.path.slice(1).join('.');

const descendants = (node: AnyStateNode): AnyStateNode[] => [node, ...Object.values(node.states).flatMap(descendants)];

const statesByLifecycle = new WeakMap<object, readonly AnyStateNode[]>();

export function statesOf({ lifecycle }: AbilityRules): readonly AnyStateNode[] {
  let states = statesByLifecycle.get(lifecycle);
  states ??= descendants(activeNodeOf(lifecycle)).filter(({ type }) => type !== 'history');
  statesByLifecycle.set(lifecycle, states);
  return states;
}

export const currentStates = ({ instance }: Activation): readonly AnyStateNode[] =>
  instance ? nodesOf(snapshotOf(instance.actor)) : [];

/** The innermost states that an activation is in. */
export function whereIs(activation: Activation): string {
  return currentStates(activation)
    .filter((node) => Object.keys(node.states).length === 0)
    .map(pathOf)
    .join(', ');
}

/** The types of the events that these states handle and that a game might send, wildcards included. */
export function eventsHandledBy(nodes: readonly AnyStateNode[]): string[] {
  const types = new Set(nodes.flatMap(({ transitions }) => [...transitions.keys()]));
  return [...types].filter(
    (type) => !type.startsWith(LIFECYCLE_PREFIX) && !isBuiltInName(type) && !Object.hasOwn(taskEvents, type),
  );
}

/** Names a grant in a way that does not depend on its handle. */
export function grantKey({ asc, rules, handle }: Spec): string {
  return JSON.stringify([
    asc.id,
    rules.id,
    asc.specs.filter((other) => other.rules === rules && other.handle < handle).length,
  ]);
}
