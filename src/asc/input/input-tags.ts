import type { Tag } from '../../tags/tag-table.js';
import type { TagName } from '../../validation/register.js';
import { activate } from '../activation/activate.js';
import { plainCall } from '../state/activation.js';
import { forgetInputTags, type AscState } from '../state/asc-state.js';
import type { Spec } from '../state/spec.js';
import { markInput } from './input.js';

export const INPUT_BLOCKED = 'Gameplay.AbilityInputBlocked';

export function noteInputTag(asc: AscState, name: string, pressed: boolean): void {
  const tag = asc.world.tags.get(name, asc.label);
  if (asc.destroyed) return;
  const input = (asc.inputTags ??= { held: new Set(), pressed: new Set(), released: new Set() });
  input[pressed ? 'pressed' : 'released'].add(tag);
  input.held[pressed ? 'add' : 'delete'](tag);
  asc.world.inputRequests.add(asc);
  asc.events.emit({ type: pressed ? 'input.pressed' : 'input.released', tag: tag.name as TagName });
}

/** Runs once a tick for an ASC that has input. */
export function handleInputTags(asc: AscState): void {
  const input = asc.inputTags;
  if (!input) return;
  const matching = (tags: Set<Tag>): Spec[] =>
    asc.specs.filter(({ dynamicTags }) => dynamicTags.some((tag) => tags.has(tag)));
  const [held, pressed, released] = [matching(input.held), matching(input.pressed), matching(input.released)];
  input.pressed.clear();
  input.released.clear();
  const blocked = asc.tags.has(INPUT_BLOCKED);
  if (blocked || input.held.size === 0) forgetInputTags(asc);
  if (blocked) {
    for (const spec of [...held, ...released]) spec.inputPressed = false;
    return;
  }
  const idleWith = (specs: Spec[], policy: string): Spec[] =>
    specs.filter(({ activations, rules }) => activations.length === 0 && rules.activationPolicy === policy);
  const queue = [...idleWith(held, 'whileInputActive'), ...idleWith(pressed, 'onInputTriggered')];
  pressed.forEach(markInput(pressed, true));
  for (const spec of queue) if (spec.state.installed) spec.contain(() => activate(spec, plainCall), undefined);
  released.forEach(markInput(released, false));
  // A release and a new press within one tick leave the input down.
  for (const spec of held) spec.inputPressed = true;
}
