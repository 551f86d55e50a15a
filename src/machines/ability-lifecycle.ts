import { createMachine, type AnyStateMachine, type AnyStateNode } from 'xstate';

export const LIFECYCLE_ID = '(ability)';
/** Events under this prefix belong to the lifecycle, and no handler of a user's chart sees them. */
export const LIFECYCLE_PREFIX = '@ability.';
export const ACTIVATE = '@ability.activate';
export const END = '@ability.end';
export const CANCEL = '@ability.cancel';
/** Runs the `actions` that it carries, for a restored chart whose states have gained or lost an `after` or an `invoke`. */
export const CATCH_UP = '@ability.catchUp';

/** The lifecycle chart's config, with `body` as its `active` state. `prepare` runs on the way in. */
export function lifecycleAround(body: Record<string, unknown>, prepare: unknown[]): object {
  return {
    id: LIFECYCLE_ID,
    initial: 'inactive',
    states: {
      inactive: { on: { [ACTIVATE]: { target: 'active', actions: prepare } } },
      active: { ...body, on: { ...(body['on'] as object), [END]: 'inactive', [CANCEL]: 'inactive' } },
    },
  };
}

export function activeNodeOf(machine: AnyStateMachine): AnyStateNode {
  return machine.root.states['active']!;
}

/** The chart of an ability that has no `machine`. */
export const abilityLifecycle: AnyStateMachine = createMachine(lifecycleAround({}, []) as never);
