// How the saved state of a chart meets a new chart: renamed states, changed delays, and waits that a state has gained or lost.
import { stopChild, type AnyActorRef, type AnyEventObject, type AnyMachineSnapshot } from 'xstate';
import type { AbilityRules } from '../../asc/state/ability-rules.js';
import { remove } from '../../kernel/lists.js';
import { parentOf, snapshotOf } from '../../machines/xstate/internals.js';
import { INVOKE_PREFIX, isAfter, waitsOf, type StateWait } from '../../machines/xstate/state-waits.js';
import { isObject } from '../../validation/checks.js';
import type { Json } from '../../validation/json.js';
import type { ActivationRecord, ChartMemory, Deadline, TaskRecord } from '../save/save-format.js';
import { expect, type Patch } from './patch.js';

/** A path of states with its renames made. A name with no dot is a key, at any depth. */
function renamePath(table: Readonly<Record<string, string>>, path: readonly string[]): string[] {
  for (let length = path.length; length > 0; length--) {
    const name = [path.slice(0, length).join('.'), path[length - 1]!].find((each) => Object.hasOwn(table, each));
    if (name === undefined) continue;
    const to = table[name]!.split('.');
    return [...(to.length > 1 ? [] : renamePath(table, path.slice(0, length - 1))), ...to, ...path.slice(length)];
  }
  return [...path];
}

function leavesOf(state: unknown): string[][] {
  if (!isObject(state)) return [[String(state)]];
  const inner = Object.entries(state).flatMap(([key, rest]) => leavesOf(rest).map((path) => [key, ...path]));
  return inner.length > 0 ? inner : [[]];
}

function stateOf(leaves: readonly string[][]): Json {
  if (leaves.length === 1 && leaves[0]!.length === 1) return leaves[0]![0]!;
  const keys = new Set(leaves.flatMap(([key]) => key ?? []));
  return Object.fromEntries(
    Array.from(keys, (key) => [key, stateOf(leaves.flatMap(([first, ...rest]) => (first === key ? [rest] : [])))]),
  );
}

/** Renames states, and the ids that XState builds from their paths for timers, children and history. */
export class StateRenamer {
  private readonly table: Readonly<Record<string, string>>;
  /** The chart's own id, and the ids of the ability, after which an older chart may have been named. */
  private readonly roots: readonly string[];

  constructor({ renames: { states = {}, abilities = {} } }: Patch, { id, machine }: AbilityRules) {
    const oldIds = Object.keys(abilities).filter((old) => abilities[old] === id);
    this.table = Object.assign(
      {},
      ...[...oldIds, id].map((each) => (Object.hasOwn(states, each) ? states[each] : undefined)),
    );
    this.roots = machine && (oldIds.length > 0 || Object.keys(this.table).length > 0) ? [machine.id, ...oldIds] : [];
  }

  id<Name extends string | undefined>(name: Name): Name {
    for (const root of this.roots) {
      const at = name === undefined ? -1 : `.${name}.`.indexOf(`.${root}.`);
      if (at < 0) continue;
      const path = name!
        .slice(at + root.length)
        .split('.')
        .slice(1);
      return (name!.slice(0, at) + [this.roots[0], ...renamePath(this.table, path)].join('.')) as Name;
    }
    return name;
  }

  memory<Memory extends Pick<ChartMemory, 'history'>>(saved: Memory): Memory {
    const history = Object.entries(saved.history ?? {}).map(([id, states]) => [
      this.id(id),
      states.map((each) => this.id(each)),
    ]);
    return { ...saved, history: Object.fromEntries(history) };
  }

  activation(saved: ActivationRecord): ActivationRecord {
    const { chart, children, timers } = saved;
    if (!chart || this.roots.length === 0) return saved;
    return {
      ...saved,
      chart: {
        ...this.memory(chart),
        state: stateOf(leavesOf(chart.state).map((path) => renamePath(this.table, path))),
        waits: chart.waits?.map((name) => this.id(name)),
        children: Object.fromEntries(
          Object.entries(chart.children ?? {}).map(([id, child]) => [this.id(id), child as Json]),
        ),
      },
      children: children?.map((child) =>
        child.parent === undefined ? { ...child, id: this.id(child.id), src: this.id(child.src) } : child,
      ),
      timers: timers?.map((timer) =>
        timer.source === undefined && isAfter(timer.id)
          ? { ...timer, id: this.id(timer.id), event: { type: this.id(timer.id)! } }
          : timer,
      ),
    };
  }
}

/** A timer of a chart, on its way back. */
export interface SavedTimer {
  event: AnyEventObject;
  id: string | undefined;
  due: Deadline;
}

/** A deadline that is at most a changed delay away. A delay that is computed is not computed again. */
function capped({ world }: Patch, due: Deadline, ms: unknown): Deadline {
  return typeof ms === 'number' && due[0] - world.clock.after(ms) >= 1 ? [world.clock.after(ms), due[1]] : due;
}

/**
 * Fits a chart's saved timers to the waits that its states have now. Returns the actions that start what it has gained and stop
 * what it has lost, or undefined if there is neither. `known` are the waits that it had, which version 1 does not say.
 */
export function fitWaits(
  patch: Patch,
  snapshot: AnyMachineSnapshot,
  known: readonly string[] | undefined,
  timers: readonly SavedTimer[],
): unknown[] | undefined {
  const waits = waitsOf(snapshot);
  const had = known ?? [...timers].sort((a, b) => a.due[0] - b.due[0]).map(({ event }) => event.type);
  const gained = waits.filter(({ name }) => !had.includes(name) && !timers.some(({ id }) => id === name));
  // An `after` is known by its delay, so one whose delay has changed is a new one in the same state. They pair off from the longest.
  const heirs = new Map<string, StateWait>();
  for (const old of had.filter((name) => isAfter(name) && !waits.some((wait) => wait.name === name)).reverse()) {
    const heir = gained.filter(({ name, node }) => isAfter(name) && old.endsWith(`.${node.id}`)).at(-1);
    if (!heir) continue;
    heirs.set(old, heir);
    remove(gained, heir);
  }
  for (const timer of timers.filter(({ id, event }) => isAfter(id) || isAfter(event.type))) {
    const { type } = timer.event;
    const wait =
      waits.find(({ name }) => name === type) ?? (patch.refresh && timer.id === type ? heirs.get(type) : undefined);
    expect(wait, `its chart no longer waits for "${type}".`);
    if (!patch.refresh) continue;
    const { name, delay } = wait;
    const ms = typeof delay === 'string' ? snapshot.machine.implementations.delays[delay] : delay;
    Object.assign(timer, { id: name, event: { type: name }, due: capped(patch, timer.due, ms) });
  }
  if (!known) return undefined;
  const lost = known.filter((name) => name.startsWith(INVOKE_PREFIX) && !waits.some((wait) => wait.name === name));
  if (gained.length + lost.length === 0) return undefined;
  return [
    ...lost.map((name) => stopChild(name.slice(INVOKE_PREFIX.length))),
    ...gained.flatMap(({ start }) => start ?? []),
  ];
}

/** With `refresh`, an invoked `waitDelay` whose time is a number in the chart is a delay like any other. */
export function fitTaskDelay(patch: Patch, actor: AnyActorRef, saved: TaskRecord): TaskRecord {
  if (!patch.refresh || saved.id !== 'waitDelay') return saved;
  const input = waitsOf(snapshotOf(parentOf(actor)!)).find(({ invoke }) => invoke?.id === actor.id)?.invoke!.input;
  if (!isObject(input)) return saved;
  return { ...saved, timers: saved.timers?.map((timer) => ({ ...timer, due: capped(patch, timer.due, input['ms']) })) };
}

/** An `invoke` without an id is known by its place in its state, which another actor may have taken. */
export function checkInvoke(actor: AnyActorRef, src: string | undefined): void {
  const now = waitsOf(snapshotOf(parentOf(actor)!)).find(({ invoke }) => invoke?.id === actor.id)?.invoke!.src;
  expect(typeof now !== 'string' || now === src, `its chart now invokes "${now}" in the place of "${src}".`);
}
