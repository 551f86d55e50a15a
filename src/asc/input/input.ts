import type { InputId, PressOptions } from '../../api/ability-types.js';
import { inputId } from '../../effects/definition/effect-fields.js';
import { nonNegative, optionsIfPlain, shape } from '../../validation/checks.js';
import type { AscState } from '../state/asc-state.js';
import type { Spec } from '../state/spec.js';
import { dropBufferedPress, pressOrKeep } from './press-buffer.js';
import { listeners, pressSpecs, releaseSpecs } from './spec-input.js';

/** The ASC-wide confirm or cancel. */
export function sendGenericInput(asc: AscState, kind: 'confirm' | 'cancel'): void {
  const tasks = listeners(asc.activations, kind);
  asc.events.emit({ type: kind === 'confirm' ? 'input.confirmed' : 'input.cancelled' });
  // Before the tasks hear, since an ability that they end could let the press through.
  if (kind === 'cancel') dropBufferedPress(asc, 'cancelled');
  for (const task of tasks) task.hear(kind);
}

/** Announces a press or a release, and returns the specs that are bound to its button. */
function announceInput(asc: AscState, id: InputId, type: 'input.pressed' | 'input.released'): Spec[] {
  inputId(id, asc.label, 'inputId');
  if (asc.events.hears(type)) asc.events.emit({ type, inputId: id });
  return asc.specs.filter((spec) => spec.inputId === id && !spec.state.pendingRemoval);
}

const pressOptions = shape<PressOptions>({ buffer: nonNegative });

/** How long a press may wait, in milliseconds. */
export function bufferIn(options: PressOptions | undefined, caller: string): number {
  return options === undefined ? 0 : (pressOptions(optionsIfPlain(options), caller, '').buffer ?? 0);
}

export function pressInput(asc: AscState, id: InputId, options?: PressOptions): void {
  const buffer = bufferIn(options, 'pressInput');
  if (buffer > 0) for (const watcher of asc.world.watchers) watcher.pressMayWait?.();
  const specs = announceInput(asc, id, 'input.pressed');
  for (const kind of ['confirm', 'cancel'] as const)
    if (asc.boundInputs?.[kind] === id && listeners(asc.activations, kind).length > 0)
      return sendGenericInput(asc, kind);
  if (buffer === 0) return pressSpecs(asc, specs);
  dropBufferedPress(asc, 'replaced');
  pressOrKeep(asc, specs, buffer, false);
}

export function releaseInput(asc: AscState, id: InputId): void {
  releaseSpecs(asc, announceInput(asc, id, 'input.released'));
}

export function bindInput(asc: AscState, ids: AscState['boundInputs']): void {
  asc.boundInputs = shape<AscState['boundInputs']>({ confirm: inputId, cancel: inputId })(ids, 'bindInput', '');
}
