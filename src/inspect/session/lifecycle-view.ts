import type { AnyStateNode } from 'xstate';
import type { Activation } from '../../asc/state/activation.js';
import type { AscState } from '../../asc/state/asc-state.js';
import type { Spec } from '../../asc/state/spec.js';
import type { LifecycleState, Move } from '../../machines/lifecycle-table.js';
import { nodesOf } from '../../machines/xstate/internals.js';
import type { Trail, Trails } from './trails.js';

/** Where something is in its lifecycle chart, and how it got there. */
export interface LifecycleView {
  readonly name: string;
  readonly state: LifecycleState;
  /** Newest first. */
  readonly moves: readonly Move[];
  readonly context?: object | undefined;
}

/** The transition of the chart that a move stands for: that of the innermost state which lists its event. */
export function transitionsBehind({ source, event }: Move): object[] {
  const listed = ({ transitions }: AnyStateNode): object[] => transitions.get(event) ?? transitions.get('*') ?? [];
  const innermostFirst = [...nodesOf(source.snapshot)].sort((a, b) => b.path.length - a.path.length);
  return innermostFirst.flatMap(listed).slice(0, 1);
}

/** The lifecycles behind a selection, innermost first. With no activation running, a spec shows its last one. */
export function lifecycleViews(trails: Trails, asc: AscState, spec?: Spec, activation?: Activation): LifecycleView[] {
  function view(name: string, current: LifecycleState | undefined, trail: Trail | undefined, run = 0): LifecycleView[] {
    const moves = trail?.run === run ? trail.moves : [];
    const state = current ?? moves[0]?.target;
    return state ? [{ name, state, moves }] : [];
  }
  const ofAsc = view('ASC', asc.state, trails.own.get(asc));
  if (!spec) return ofAsc;
  const casts = trails.activations.get(spec);
  const run = activation?.id ?? casts?.run;
  const twin = activation?.twin as { state?: LifecycleState } | undefined;
  return [
    ...view('Activation', activation?.state, casts, run),
    ...view('Twin', twin?.state, trails.twins.get(spec), run),
    ...view('Spec', spec.state, trails.own.get(spec)),
    ...ofAsc,
  ];
}
