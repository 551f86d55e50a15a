import type { Tag } from '../../tags/tag-table.js';
import { activate } from '../activation/activate.js';
import { cancelWhere } from '../activation/cancel.js';
import type { ActivationRequest } from '../state/activation.js';
import type { AscState, TriggerSource } from '../state/asc-state.js';
import { underLock } from '../state/list-lock.js';
import type { Spec } from '../state/spec.js';

const automatic: ActivationRequest = { origin: 'automatic' };

export function registerTriggers(spec: Spec): void {
  const { asc } = spec;
  for (const { tag: name, source = 'gameplayEvent' } of spec.rules.triggers) {
    const tag = asc.world.tags.get(name);
    asc.triggers ??= new Map();
    const bySpec = asc.triggers.get(tag) ?? new Map<Spec, readonly TriggerSource[]>();
    asc.triggers.set(tag, bySpec.set(spec, [...(bySpec.get(spec) ?? []), source]));
  }
}

export function unregisterTriggers(spec: Spec): void {
  const { triggers, world } = spec.asc;
  for (const { tag: name } of spec.rules.triggers) {
    const tag = world.tags.get(name);
    const bySpec = triggers!.get(tag);
    if (bySpec?.delete(spec) && bySpec.size === 0) triggers!.delete(tag);
  }
}

/** A tag has appeared or vanished. */
export function fireTagTriggers(asc: AscState, tag: Tag, present: boolean): void {
  const bySpec = asc.triggers!.get(tag);
  if (!bySpec) return;
  // A copy, since firing one may grant or remove others.
  const triggers = [...bySpec].flatMap(([spec, sources]) => sources.map((source) => ({ spec, source })));
  for (const { spec, source } of triggers) {
    // An earlier trigger may have taken the tag away again, or put it back.
    if (
      source === 'gameplayEvent' ||
      !spec.state.installed ||
      !spec.world.side.firesTriggers(spec) ||
      asc.tags.count(tag) > 0 !== present
    )
      continue;
    if (present) underLock(asc, () => spec.contain(() => activate(spec, automatic), undefined));
    else if (source === 'ownedTagPresent')
      cancelWhere(asc, (activation) => activation.spec === spec, 'tagLost', tag.name);
  }
}

/** At a grant, and for a new avatar: starts an `onSpawn` ability, or one whose `ownedTagPresent` tag is there. */
export function tryAutomatically(spec: Spec): void {
  const { asc, rules } = spec;
  if (
    spec.activations.length > 0 ||
    spec.state.pendingRemoval ||
    asc.avatar === null ||
    !spec.world.side.firesTriggers(spec)
  )
    return;
  const due =
    rules.activationPolicy === 'onSpawn' ||
    rules.triggers.some(({ tag, source }) => source === 'ownedTagPresent' && asc.tags.has(tag));
  if (due) spec.contain(() => activate(spec, automatic), undefined);
}
