import type { AbilityRef, ActivationResult, EventPayload } from '../../api/ability-types.js';
import type { Tag } from '../../tags/tag-table.js';
import type { TagName } from '../../validation/register.js';
import { activate, tryActivate } from '../activation/activate.js';
import { firstRefusal } from '../checks/activation-checks.js';
import type { AscState } from '../state/asc-state.js';
import { eventFrom } from '../state/event-payload.js';
import { underLock } from '../state/list-lock.js';
import type { Spec } from '../state/spec.js';

/** The specs that an event triggers on this side: those of its own tag, then of each ancestor, each spec once. */
export function triggeredBy(asc: AscState, tag: Tag): Spec[] {
  const specs = new Set<Spec>();
  for (let at: Tag | undefined = tag; at; at = at.parent) {
    for (const [spec, sources] of asc.triggers?.get(at) ?? [])
      if (sources.includes('gameplayEvent') && spec.world.side.firesTriggers(spec)) specs.add(spec);
  }
  return [...specs];
}

export function sendGameplayEvent(asc: AscState, name: TagName, payload: EventPayload = {}): number {
  const tag = asc.world.tags.get(name, asc.label);
  const event = eventFrom(asc, payload, tag);
  if (asc.destroyed) return 0;
  let started = 0;
  for (const spec of triggeredBy(asc, tag)) {
    if (
      spec.state.installed &&
      underLock(asc, () => spec.contain(() => activate(spec, { origin: 'automatic', event }).ok, false))
    )
      started++;
  }
  if (asc.events.hears('gameplay.event')) asc.events.emit({ ...event, type: 'gameplay.event', tag: event.tag! });
  return started;
}

export function triggerAbilityFromGameplayEvent(
  asc: AscState,
  ability: AbilityRef,
  name: TagName,
  payload: EventPayload = {},
): ActivationResult {
  return tryActivate(asc, ability, {
    origin: 'automatic',
    event: eventFrom(asc, payload, asc.world.tags.get(name, asc.label)),
  });
}

export function hasActivatableTriggeredAbility(asc: AscState, name: TagName, payload: EventPayload = {}): boolean {
  const tag = asc.world.tags.get(name, asc.label);
  const event = eventFrom(asc, payload, tag);
  return triggeredBy(asc, tag).some((spec) => !firstRefusal(spec, { origin: 'automatic', event }));
}
