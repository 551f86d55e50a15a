import type { InputId } from '../../api/ability-types.js';
import { inputId } from '../../effects/definition/effect-fields.js';
import { shape } from '../../validation/checks.js';
import { activate } from '../activation/activate.js';
import { abort } from '../activation/end.js';
import { plainCall, type Activation, type InputKind, type RunningTask } from '../state/activation.js';
import type { AscState } from '../state/asc-state.js';
import { underLock } from '../state/list-lock.js';
import type { Spec } from '../state/spec.js';

const listeners = (activations: Iterable<Activation>, kind: InputKind): RunningTask[] =>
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

/** The ASC-wide confirm or cancel. */
export function sendGenericInput(asc: AscState, kind: 'confirm' | 'cancel'): void {
  const tasks = listeners(asc.activations, kind);
  asc.events.emit({ type: kind === 'confirm' ? 'input.confirmed' : 'input.cancelled' });
  for (const task of tasks) task.hear(kind);
}

/** Announces a press or a release, and returns the specs that are bound to its button. */
function announceInput(asc: AscState, id: InputId, type: 'input.pressed' | 'input.released'): Spec[] {
  inputId(id, asc.label, 'inputId');
  if (asc.events.hears(type)) asc.events.emit({ type, inputId: id });
  return asc.specs.filter((spec) => spec.inputId === id && !spec.state.pendingRemoval);
}

export function pressInput(asc: AscState, id: InputId): void {
  const specs = announceInput(asc, id, 'input.pressed');
  for (const kind of ['confirm', 'cancel'] as const)
    if (asc.boundInputs?.[kind] === id && listeners(asc.activations, kind).length > 0)
      return sendGenericInput(asc, kind);
  const idle = specs.filter(({ activations }) => activations.length === 0);
  const tell = markInput(specs, true);
  underLock(asc, () => {
    for (const spec of specs) {
      if (!idle.includes(spec)) tell(spec);
      else if (spec.activations.length === 0) spec.contain(() => activate(spec, plainCall), undefined);
    }
  });
}

export function releaseInput(asc: AscState, id: InputId): void {
  const specs = announceInput(asc, id, 'input.released');
  const tell = markInput(specs, false);
  underLock(asc, () => specs.forEach(tell));
}

export function bindInput(asc: AscState, ids: AscState['boundInputs']): void {
  asc.boundInputs = shape<AscState['boundInputs']>({ confirm: inputId, cancel: inputId })(ids, 'bindInput', '');
}
