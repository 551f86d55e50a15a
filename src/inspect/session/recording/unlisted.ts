import type { Definition } from '../../../validation/definition.js';
import { anyDefinition, definitionKey } from '../../../world/definitions.js';
import type { ReplayOptions } from '../../../world/replay/replay-types.js';
import { builtInTargeter } from '../../../world/save/built-ins.js';
import type { WorldState } from '../../../world/world-state.js';

const MAX_NAMED = 8;

/** The keys of these definitions and of all that they bring with them. */
function keysWithParts(definitions: Iterable<Definition>): Set<string> {
  const found = new Set(definitions);
  for (const { parts } of found) for (const part of parts) found.add(part);
  return new Set(Array.from(found, definitionKey));
}

/** A world learns of a definition that is not listed only by using it, so after a restart it may not know one that a recording names. */
export function warnOfUnlisted(world: WorldState, options: ReplayOptions, json: string): string[] {
  const given = [...(world.options.definitions ?? []), ...(options.definitions ?? [])];
  const listed = keysWithParts([
    ...given.map((each) => anyDefinition(each, 'replay', 'definitions')),
    ...world.definitions.passed.values(),
  ]);
  const unlisted = world.definitions.all.filter(
    (each) =>
      !listed.has(definitionKey(each)) &&
      !(each.kind === 'targeter' && builtInTargeter(each.id)) &&
      json.includes(JSON.stringify(each.id)),
  );
  const brought = keysWithParts(unlisted.flatMap(({ parts }) => parts));
  const names = unlisted.filter((each) => !brought.has(definitionKey(each))).map(({ kind, id }) => `${kind} "${id}"`);
  if (names.length === 0) return [];
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : '';
  return [
    `This recording may not open after a restart. Add these to the world's "definitions": ${names.slice(0, MAX_NAMED).join(', ')}${more}.`,
  ];
}
