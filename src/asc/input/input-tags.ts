import type { Tag } from '../../tags/tag-table.js';
import type { TagName } from '../../validation/register.js';
import { activate } from '../activation/activate.js';
import { plainCall } from '../state/activation.js';
import { forgetInputTags, INPUT_BLOCKED, type AscState } from '../state/asc-state.js';
import type { Spec } from '../state/spec.js';
import { dropBufferedPress, pressOrKeep } from './press-buffer.js';
import { markInput } from './spec-input.js';

export function noteInputTag(asc: AscState, name: string, pressed: boolean, buffer = 0): void {
  const tag = asc.world.tags.get(name, asc.label);
  if (asc.destroyed) return;
  const input = (asc.inputTags ??= { held: new Set(), pressed: new Set(), released: new Set() });
  input[pressed ? 'pressed' : 'released'].add(tag);
  input.held[pressed ? 'add' : 'delete'](tag);
  if (buffer > 0) {
    dropBufferedPress(asc, 'replaced');
    (input.buffers ??= new Map()).set(tag, buffer);
  }
  asc.world.inputRequests.add(asc);
  asc.events.emit({ type: pressed ? 'input.pressed' : 'input.released', tag: tag.name as TagName });
}

/** Runs once a tick for an ASC that has input. */
export function handleInputTags(asc: AscState): void {
  const input = asc.inputTags;
  if (!input) return;
  for (const watcher of asc.world.watchers) watcher.handlingInputTags?.(asc);
  const matching = (tags: Set<Tag>): Spec[] =>
    asc.specs.filter(({ dynamicTags }) => dynamicTags.some((tag) => tags.has(tag)));
  // An ability that runs while its button is held is tried in every tick anyway, and needs no buffer.
  const buffered = Array.from(input.buffers ?? [], ([tag, ms]) => ({
    specs: matching(new Set([tag])).filter(({ rules }) => rules.activationPolicy === 'onInputTriggered'),
    ms,
  }));
  const pressed = matching(input.pressed).filter((spec) => !buffered.some(({ specs }) => specs.includes(spec)));
  const [held, released] = [matching(input.held), matching(input.released)];
  input.buffers = undefined;
  input.pressed.clear();
  input.released.clear();
  const blocked = asc.tags.has(INPUT_BLOCKED);
  if (blocked || input.held.size === 0) forgetInputTags(asc);
  if (blocked) {
    for (const watcher of asc.world.watchers)
      watcher.pressDropped?.(
        asc,
        [...pressed, ...buffered.flatMap(({ specs }) => specs)].map(({ handle }) => handle),
        'blocked',
      );
    for (const spec of [...held, ...released]) spec.inputPressed = false;
    return;
  }
  const idleWith = (specs: Spec[], policy: string): Spec[] =>
    specs.filter(({ activations, rules }) => activations.length === 0 && rules.activationPolicy === policy);
  const queue = [...idleWith(held, 'whileInputActive'), ...idleWith(pressed, 'onInputTriggered')];
  pressed.forEach(markInput(pressed, true));
  for (const spec of queue) if (spec.state.installed) spec.contain(() => activate(spec, plainCall), undefined);
  for (const { specs, ms } of buffered)
    pressOrKeep(
      asc,
      specs.filter(({ state }) => state.installed),
      ms,
      true,
    );
  released.forEach(markInput(released, false));
  // A release and a new press within one tick leave the input down.
  for (const spec of held) spec.inputPressed = true;
}
