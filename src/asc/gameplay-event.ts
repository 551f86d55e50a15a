import { tagName, tagNames, type Tag } from '../tags/tag-table.js';
import { anything, finite, listOf, object, shape, text, type Check } from '../validation/checks.js';
import { json } from '../validation/json.js';
import type { TagName } from '../validation/register.js';
import type { AbilityRef, ActivationResult, EventPayload, GameplayEvent } from './ability-types.js';
import { activate, tryActivate } from './activate.js';
import { firstRefusal } from './activation-checks.js';
import type { AscState } from './asc-state.js';
import { underLock } from './list-lock.js';
import { firesHere } from './net-policy.js';
import type { Spec } from './spec.js';
import type { TargetData } from './target-data.js';

/** Passes a list of JSON objects that each have a `kind`, and copies it. */
export const targetData: Check<TargetData> = listOf((value, owner, path) => {
  text(object(value, owner, path)['kind'], owner, `${path}.kind`);
  return json(value, owner, path) as TargetData[number];
});

const payloadShape = shape<EventPayload & { tag?: TagName }>({
  tag: tagName,
  instigator: anything,
  target: anything,
  instigatorTags: tagNames,
  targetTags: tagNames,
  magnitude: finite,
  targetData,
  data: anything,
});

/** Checks a payload, finds its ASCs, and takes their tags as they are now. */
export function eventFrom({ world, label }: AscState, payload: EventPayload, tag?: Tag): GameplayEvent {
  const event: Record<string, unknown> = { ...payloadShape(payload, label, 'payload') };
  for (const role of ['instigator', 'target']) {
    const given = event[role];
    const party =
      typeof given === 'string'
        ? world.find(given)
        : given === undefined
          ? undefined
          : world.stateOf(given, label, `payload.${role}`);
    if (party) event[`${role}Tags`] ??= party.tags.snapshot().names;
    if (given !== undefined) event[role] = party?.api;
    world.tags.all((event[`${role}Tags`] as string[] | undefined) ?? [], label);
  }
  if (tag) event['tag'] = tag.name;
  return event;
}

/** The specs that an event triggers on this side: those of its own tag, then of each ancestor, each spec once. */
export function triggeredBy(asc: AscState, tag: Tag): Spec[] {
  const specs = new Set<Spec>();
  for (let at: Tag | undefined = tag; at; at = at.parent) {
    for (const { spec, source } of asc.triggers?.get(at) ?? [])
      if (source === 'gameplayEvent' && firesHere(spec)) specs.add(spec);
  }
  return [...specs];
}

export function sendGameplayEvent(asc: AscState, name: TagName, payload: EventPayload = {}): number {
  const tag = asc.world.tags.get(name, asc.label);
  const event = eventFrom(asc, payload, tag);
  if (asc.destroyed) return 0;
  let started = 0;
  for (const spec of triggeredBy(asc, tag)) {
    if (spec.status === 'granted' && underLock(asc, () => activate(spec, { origin: 'automatic', event })).ok) started++;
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
