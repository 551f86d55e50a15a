// Why an input that has just been announced will come to nothing. Each function returns undefined if something takes it.
import type { AscEventOf } from '../../../api/asc-events.js';
import { listeners } from '../../../asc/input/spec-input.js';
import type { AscState } from '../../../asc/state/asc-state.js';
import type { Spec } from '../../../asc/state/spec.js';

export function whyUnheard({ activations }: AscState, kind: 'confirm' | 'cancel'): string | undefined {
  return listeners(activations, kind).some((task) => task.accepts(kind))
    ? undefined
    : `no ability was waiting for a ${kind}`;
}

const ignoresPress = ({ activations }: Spec): boolean =>
  activations.length > 0 &&
  activations.every(({ rules, tasks }) => !rules.onInputPressed && !tasks.some((task) => task.accepts('press')));

export function whyUnpressed(
  asc: AscState,
  { inputId, tag }: AscEventOf<'input.pressed'>,
  mayWait: boolean,
): string | undefined {
  let running: Spec | undefined;
  for (const spec of asc.specs) {
    const bound = tag === undefined ? spec.inputId === inputId : spec.dynamicTags.some(({ name }) => name === tag);
    if (!bound || spec.state.pendingRemoval) continue;
    if (mayWait || !ignoresPress(spec)) return undefined;
    running = spec;
  }
  const kind = (['confirm', 'cancel'] as const).find(
    (each) => tag === undefined && asc.boundInputs?.[each] === inputId,
  );
  if (kind && listeners(asc.activations, kind).length > 0) return undefined;
  if (running) return `${running.rules.id} is running, and does not wait for a press`;
  return kind ? whyUnheard(asc, kind) : 'no ability is bound to it';
}
