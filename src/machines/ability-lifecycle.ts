import { createMachine, type AnyStateMachine, type AnyStateNode } from 'xstate';

/** Events under this prefix belong to the lifecycle, and no handler of a user's chart sees them. */
export const LIFECYCLE_PREFIX = '@ability.';
export const ACTIVATE = '@ability.activate';
export const END = '@ability.end';
export const CANCEL = '@ability.cancel';

/** How many microsteps one step may take before it counts as a loop. */
const MAX_MICROSTEPS = 1000;

/** The lifecycle chart, with `body` as its `active` state. `prepare` runs on the way in. */
export function createLifecycle(
  body: Record<string, unknown>,
  prepare: unknown[],
  implementations?: object,
): AnyStateMachine {
  const config = {
    id: '(ability)',
    options: { maxIterations: MAX_MICROSTEPS },
    initial: 'inactive',
    states: {
      inactive: { on: { [ACTIVATE]: { target: 'active', actions: prepare } } },
      active: { ...body, on: { ...(body['on'] as object), [END]: 'inactive', [CANCEL]: 'inactive' } },
    },
  };
  const machine: AnyStateMachine = createMachine(config as never, implementations as never);
  const active = activeNodeOf(machine);
  const select = machine.getTransitionData.bind(machine);
  // A wildcard deeper in the chart would otherwise swallow the end.
  machine.getTransitionData = (snapshot, event) =>
    snapshot.value !== 'inactive' && event.type.startsWith(LIFECYCLE_PREFIX)
      ? (active.transitions.get(event.type) ?? [])
      : select(snapshot, event);
  // XState puts routes on the root, from where they would leave `active` and enter it again.
  const routes = machine.root.transitions.get('xstate.route');
  machine.root.transitions.delete('xstate.route');
  if (routes)
    active.transitions.set(
      'xstate.route',
      routes.map((route) => ({ ...route, source: active })),
    );
  return machine;
}

export function activeNodeOf(machine: AnyStateMachine): AnyStateNode {
  return machine.root.states['active']!;
}

/** The chart of an ability that has no `machine`. */
export const abilityLifecycle: AnyStateMachine = createLifecycle({}, []);
