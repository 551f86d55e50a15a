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
  [...activations].flatMap(({ tasks, ending }) => (ending ? [] : tasks.filter((task) => task.listensTo(kind))));

export function runInputHook(activation: Activation, pressed: boolean): void {
  try {
    if (!activation.ending) activation.rules[pressed ? 'onInputPressed' : 'onInputReleased']?.(activation.api);
  } catch (error) {
    abort(activation, error);
  }
}

/** Marks specs, and returns what tells those that are active now: whatever starts later does not hear this input. */
export function markInput(specs: readonly Spec[], pressed: boolean): (spec: Spec) => void {
  const kind = pressed ? 'press' : 'release';
  const audience = new Map(
    specs.map((spec) => [spec, { activations: spec.activations, tasks: listeners(spec.activations, kind) }]),
  );
  for (const spec of specs) {
    spec.inputPressed = pressed;
    spec.asc.world.touch(spec.asc);
  }
  return (spec) => {
    const { activations, tasks } = audience.get(spec)!;
    for (const activation of activations) {
      if (activation.twin?.side === 'client')
        activation.twin.signal('', pressed, () => runInputHook(activation, pressed));
      else if (!activation.twin) runInputHook(activation, pressed);
    }
    for (const task of tasks) task.hear(kind);
  };
}

/** Returns whether anything listened. */
export function sendGenericInput(asc: AscState, kind: 'confirm' | 'cancel'): boolean {
  const tasks = listeners(asc.activations, kind);
  for (const task of tasks) task.hear(kind);
  return tasks.length > 0;
}

function specsWithInput(asc: AscState, id: InputId): Spec[] {
  inputId(id, asc.label, 'inputId');
  return asc.specs.filter((spec) => spec.inputId === id && !spec.pendingRemoval);
}

export function pressInput(asc: AscState, id: InputId): void {
  const specs = specsWithInput(asc, id);
  if (asc.boundInputs?.confirm === id && sendGenericInput(asc, 'confirm')) return;
  if (asc.boundInputs?.cancel === id && sendGenericInput(asc, 'cancel')) return;
  const idle = specs.filter(({ activations }) => activations.length === 0);
  const tell = markInput(specs, true);
  underLock(asc, () => {
    for (const spec of specs) {
      if (!idle.includes(spec)) tell(spec);
      else if (spec.activations.length === 0) activate(spec, plainCall);
    }
  });
}

export function releaseInput(asc: AscState, id: InputId): void {
  const specs = specsWithInput(asc, id);
  const tell = markInput(specs, false);
  underLock(asc, () => specs.forEach(tell));
}

export function bindInput(asc: AscState, ids: AscState['boundInputs']): void {
  asc.boundInputs = shape<AscState['boundInputs']>({ confirm: inputId, cancel: inputId })(ids, 'bindInput', '');
}
