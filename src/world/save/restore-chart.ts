import {
  matchesState,
  type AnyActorRef,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type AnyStateNode,
  type StateValue,
} from 'xstate';
import type { Spec } from '../../asc/state/spec.js';
import { activeNodeOf } from '../../machines/ability-lifecycle.js';
import { isComplete } from '../../machines/xstate/nest-chart.js';
import { isObject } from '../../validation/checks.js';
import { withDefaults } from '../patch/fit-ability.js';
import { expect } from '../patch/patch.js';
import type { Decoder } from './decoder.js';
import type { Restoration } from './restoration.js';
import type { ChartMemory, ChartRecord } from './save-format.js';

function checkStates(node: AnyStateNode, value: unknown, path: string): void {
  const inner = typeof value === 'string' ? { [value]: {} } : value;
  expect(isObject(inner), `the state of "${node.id}" is damaged.`);
  for (const [key, rest] of Object.entries(inner)) {
    expect(
      Object.hasOwn(node.states, key) && node.states[key]!.type !== 'history',
      `the state "${path}${key}" no longer exists.`,
    );
    checkStates(node.states[key]!, rest, `${path}${key}.`);
  }
}

export function historyOf(
  machine: AnyStateMachine,
  { history = {} }: Pick<ChartMemory, 'history'>,
): AnyMachineSnapshot['historyValue'] {
  const nodeOf = (id: string): AnyStateNode => {
    try {
      return machine.getStateNodeById(id);
    } catch (cause) {
      throw new Error(`the state "${id}", which its history names, no longer exists.`, { cause });
    }
  };
  return Object.fromEntries(Object.entries(history).map(([id, nodes]) => [nodeOf(id).id, nodes.map(nodeOf)]));
}

/** The snapshot of a chart in its saved state, still without context or children. `own` is an ability's own chart. */
export function snapshotIn(machine: AnyStateMachine, saved: ChartRecord, own: boolean): AnyMachineSnapshot {
  if (saved.snapshot) return { ...saved.snapshot, context: {}, children: {} };
  const root = own ? activeNodeOf(machine) : machine.root;
  checkStates(root, saved.state, '');
  const state = saved.state as StateValue;
  const value = !own ? state : Object.keys(state).length > 0 ? { active: state } : 'active';
  const snapshot = machine.resolveState({
    value,
    context: {},
    historyValue: historyOf(machine, saved),
  }) as AnyMachineSnapshot;
  // XState would fill in states that have been added since, without running their entry.
  const same = matchesState(value, snapshot.value) && matchesState(snapshot.value, value);
  expect(same && !isComplete(root, snapshot), `its chart can no longer rest in the state ${JSON.stringify(state)}.`);
  return snapshot;
}

export function contextIn(decoder: Decoder, actor: AnyActorRef, saved: ChartMemory): object {
  const context = decoder.decode(saved.context, actor);
  expect(isObject(context), 'its context is damaged.');
  return saved.unset ? { ...context, ...Object.fromEntries(saved.unset.map((name) => [name, undefined])) } : context;
}

/** The context of an ability's own chart, with any fields that the chart has gained. */
export function ownContext(restoration: Restoration, spec: Spec, actor: AnyActorRef, saved: ChartMemory): object {
  const context = contextIn(restoration.decoder, actor, saved);
  return !restoration.exact && (restoration.version > 1 || restoration.guesses)
    ? withDefaults(restoration, spec, spec.rules, context)
    : context;
}
