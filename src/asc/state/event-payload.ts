import type { EventPayload, GameplayEvent } from '../../api/ability-types.js';
import type { TargetData } from '../../api/target-data.js';
import { tagName, tagNames, type Tag } from '../../tags/tag-table.js';
import { anything, finite, listOf, object, shape, text, type Check } from '../../validation/checks.js';
import { json } from '../../validation/json.js';
import type { TagName } from '../../validation/register.js';
import type { AscState } from './asc-state.js';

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

const parties = [
  { role: 'instigator', tags: 'instigatorTags', path: 'payload.instigator' },
  { role: 'target', tags: 'targetTags', path: 'payload.target' },
] as const;

/** Checks a payload, finds its ASCs, and takes their tags as they are now. */
export function eventFrom({ world, label }: AscState, payload: EventPayload, tag?: Tag): GameplayEvent {
  const event = payloadShape(payload, label, 'payload') as Record<string, unknown>;
  for (const { role, tags, path } of parties) {
    const given = event[role];
    const party =
      typeof given === 'string'
        ? world.find(given)
        : given === undefined
          ? undefined
          : world.stateOf(given, label, path);
    if (event[tags]) world.tags.all(event[tags] as string[], label);
    else if (party) event[tags] = party.tags.snapshot().names;
    if (given !== undefined) event[role] = party?.api;
  }
  if (tag) event['tag'] = tag.name;
  return event;
}
