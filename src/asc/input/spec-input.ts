// How a press or a release reaches specs, whichever button it came from.
import { activate } from '../activation/activate.js';
import { abort } from '../activation/end.js';
import { plainCall, type Activation, type InputKind, type RunningTask } from '../state/activation.js';
import type { AscState } from '../state/asc-state.js';
import { underLock } from '../state/list-lock.js';
import type { Spec } from '../state/spec.js';

export const listeners = (activations: Iterable<Activation>, kind: InputKind): RunningTask[] =>
  [...activations].flatMap(({ tasks, state }) => (state.active ? tasks.filter((task) => task.listensTo(kind)) : []));

export function runInputHook(activation: Activation, pressed: boolean): void {
  const { rules, world, api } = activation;
  const hook = pressed ? rules.onInputPressed : rules.onInputReleased;
  try {
    if (hook && activation.state.active) world.cascade.hook(rules, () => hook.call(rules, api), undefined);
  } catch (error) {
    abort(activation, error);
  }
}

/**
 * Sets `inputPressed` on the specs. The result passes the input to a spec's activations and tasks as they were at this
 * call, so that whatever the input starts does not hear it too.
 */
export function markInput(specs: readonly Spec[], pressed: boolean): (spec: Spec) => void {
  const kind = pressed ? 'press' : 'release';
  const audience = new Map(
    specs.map((spec) => [spec, { activations: [...spec.activations], tasks: listeners(spec.activations, kind) }]),
  );
  for (const spec of specs) {
    spec.inputPressed = pressed;
    spec.asc.world.touch(spec.asc);
  }
  return (spec) => {
    const { activations, tasks } = audience.get(spec)!;
    for (const activation of activations)
      if (activation.twin.takesInput) activation.twin.signal('', pressed, () => runInputHook(activation, pressed));
    for (const task of tasks) task.hear(kind);
  };
}

/** Tries the idle specs, and tells the active ones. */
export function pressSpecs(asc: AscState, specs: readonly Spec[]): void {
  const idle = specs.filter(({ activations }) => activations.length === 0);
  const tell = markInput(specs, true);
  underLock(asc, () => {
    for (const spec of specs) {
      if (!idle.includes(spec)) tell(spec);
      else if (spec.activations.length === 0) spec.contain(() => activate(spec, plainCall), undefined);
    }
  });
}

export function releaseSpecs(asc: AscState, specs: readonly Spec[]): void {
  const tell = markInput(specs, false);
  underLock(asc, () => specs.forEach(tell));
}
