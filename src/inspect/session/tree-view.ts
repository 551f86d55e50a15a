import type { AnyActorRef, StateValue } from 'xstate';
import type { Activation } from '../../asc/state/activation.js';
import type { AscState } from '../../asc/state/asc-state.js';
import type { Spec } from '../../asc/state/spec.js';
import { isStopped, parentOf, snapshotOf } from '../../machines/xstate/internals.js';

import { sameSelection, type Query, type Selection, type TreeRow, type TreeView } from '../protocol/frame.js';
import type { ConnectionView } from './connections.js';
import { childName } from './history/probe.js';

function leaves(value: StateValue): string[] {
  if (typeof value === 'string') return [value];
  return Object.entries(value).flatMap(([key, inner = {}]) => (Object.keys(inner).length > 0 ? leaves(inner) : [key]));
}

function statusOf(actor: AnyActorRef): string {
  const { value, status } = snapshotOf(actor);
  return value === undefined ? status : leaves(value).join(', ');
}

function childRows(activation: Activation, parent: AnyActorRef | undefined, depth: number): TreeRow[] {
  const { asc, spec, children } = activation;
  return children
    .filter((child) => parentOf(child) === parent && !isStopped(child))
    .flatMap((child) => [
      {
        selection: { asc: asc.id, spec: spec.handle, actor: child.sessionId },
        kind: 'task' as const,
        depth,
        name: childName(child),
        status: statusOf(child),
        active: true,
      },
      ...childRows(activation, child, depth + 1),
    ]);
}

function specRows({ asc, handle, rules, activations }: Spec): TreeRow[] {
  const row = { selection: { asc: asc.id, spec: handle }, kind: 'ability', depth: 1, name: rules.id } as const;
  if (activations.length === 0) return [{ ...row, status: '', active: false }];
  return activations.flatMap((activation, index) => {
    const actor = activation.instance?.actor;
    const isNewest = index === activations.length - 1;
    const selection = isNewest ? row.selection : { ...row.selection, actor: actor?.sessionId };
    return [
      { ...row, selection, status: actor ? statusOf(actor) : 'active', active: true },
      ...childRows(activation, actor, 2),
    ];
  });
}

function ascRow({ id, destroyed, activations: { size } }: AscState): TreeRow {
  return {
    selection: { asc: id },
    kind: 'asc',
    depth: 0,
    name: id,
    status: destroyed ? 'destroyed' : size ? `${size} active` : '',
    active: size > 0,
  };
}

function connectionRow({ id, name, state }: ConnectionView, asc: string | undefined): TreeRow {
  const status = state.name;
  return { selection: { asc, connection: id }, kind: 'connection', depth: 0, name, status, active: status === 'live' };
}

type Item = AscState | TreeRow;

const rowOf = (item: Item): TreeRow => ('selection' in item ? item : ascRow(item));

/** Every ASC, with the selected one unfolded, and then the connections. Only the rows in the range are built. */
export function treeView(
  ascs: readonly AscState[],
  connections: readonly ConnectionView[],
  selection: Selection,
  { tree: range, search }: Query,
): TreeView {
  const all: Item[] = [...ascs, ...connections.map((each) => connectionRow(each, selection.asc))];
  const open = ascs.findIndex(({ id }) => id === selection.asc);
  if (open >= 0) all.splice(open + 1, 0, ...ascs[open]!.specs.flatMap(specRows));
  const within = all.findIndex((item) => 'selection' in item && sameSelection(item.selection, selection));
  const selected = within >= 0 ? within : open;
  const pick = (item: Item | undefined): Selection | undefined => item && rowOf(item).selection;
  const from = Math.max(0, Math.min(range.from, all.length - range.count));
  return {
    rows: all.slice(from, from + range.count).map(rowOf),
    from,
    total: all.length,
    selected,
    search,
    found: pick(ascs.find(({ id }) => id.toLowerCase() === search.trim().toLowerCase()) ?? all[0]),
    keys: {
      ArrowUp: pick(all[selected - 1]),
      ArrowDown: pick(all[selected + 1]),
      PageUp: pick(ascs[open - 1]),
      PageDown: pick(ascs[open + 1]),
      Home: pick(all[0]),
      End: pick(all.at(-1)),
    },
  };
}
