// Why an input that is about to be handled will come to nothing. Each function returns undefined if something takes it.
import type { InputId } from '../../../api/ability-types.js';
import { listeners } from '../../../asc/input/spec-input.js';
import { INPUT_BLOCKED, type AscState } from '../../../asc/state/asc-state.js';
import type { Spec } from '../../../asc/state/spec.js';
import type { Tag } from '../../../tags/tag-table.js';

const nobodyWaits = (kind: string): string => `no ability was waiting for a ${kind}`;

export function whyUnheard({ activations, bufferedPress }: AscState, kind: 'confirm' | 'cancel'): string | undefined {
  if (kind === 'cancel' && bufferedPress) return undefined;
  return listeners(activations, kind).some((task) => task.accepts(kind)) ? undefined : nobodyWaits(kind);
}

const ignoresPress = ({ activations }: Spec): boolean =>
  activations.length > 0 &&
  activations.every(({ rules, tasks }) => !rules.onInputPressed && !tasks.some((task) => task.accepts('press')));

const UNBOUND = 'no ability is bound to it';
const stillRuns = ({ rules }: Spec): string => `${rules.id} is running, and does not wait for a press`;

export function whyUnpressed(asc: AscState, inputId: InputId, mayWait: boolean): string | undefined {
  const bound = asc.specs.filter((spec) => spec.inputId === inputId && !spec.state.pendingRemoval);
  if (bound.some((spec) => mayWait || !ignoresPress(spec))) return undefined;
  const kind = (['confirm', 'cancel'] as const).find((each) => asc.boundInputs?.[each] === inputId);
  if (kind && listeners(asc.activations, kind).length > 0) return undefined;
  if (bound.length > 0) return stillRuns(bound.at(-1)!);
  return kind ? nobodyWaits(kind) : UNBOUND;
}

/** For a tag that a tick is about to handle. */
export function whyTagUnpressed(asc: AscState, tag: Tag): string | undefined {
  const { held, buffers } = asc.inputTags!;
  const whyNot = (spec: Spec): string | undefined => {
    const { id, activationPolicy } = spec.rules;
    if (activationPolicy === 'onInputTriggered' && buffers?.get(tag)) return undefined;
    if (spec.activations.length > 0) return ignoresPress(spec) ? stillRuns(spec) : undefined;
    if (activationPolicy === 'onSpawn') return `${id} starts by itself, and not by a press`;
    const isLetGo = activationPolicy === 'whileInputActive' && !spec.dynamicTags.some((each) => held.has(each));
    return isLetGo ? `${id} runs while its button is held, and it was let go before the tick` : undefined;
  };
  const reasons = asc.specs.filter(({ dynamicTags }) => dynamicTags.includes(tag)).map(whyNot);
  if (reasons.length === 0) return UNBOUND;
  // A block has its own entry.
  return reasons.includes(undefined) || asc.tags.has(INPUT_BLOCKED) ? undefined : reasons.at(-1);
}
