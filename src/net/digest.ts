import { hash } from '../kernel/hash.js';
import { isDefinition, type Definition } from '../validation/definition.js';
import type { WorldState } from '../world/world-state.js';

/** Derived from the rest, or of no concern to the other side. */
const skipped = new Set(['lifecycle', 'idle', 'parts', 'mentionedTags', 'label', 'description']);

/** Functions are left out: their text differs from one build to another, and a client's build may drop a server's hooks. */
function outline(value: unknown, parents: readonly unknown[]): string {
  if (typeof value === 'function' || value === undefined) return '';
  if (typeof value !== 'object' || value === null) return JSON.stringify(String(value));
  if (parents.includes(value)) return '';
  if (parents.length > 0 && isDefinition(value)) return JSON.stringify(value.id);
  const inner = [...parents, value];
  if ('getStateNodeById' in value) {
    const { config, implementations } = value as { config?: unknown; implementations?: unknown };
    return outline([config, implementations], inner);
  }
  const fields = value instanceof Map ? [...value] : Object.entries(value);
  const parts = fields
    .filter(([name]) => !skipped.has(name) || parents.length > 0)
    .map(([name, field]) => [name, outline(field, inner)]);
  return `{${parts
    .filter(([, text]) => text !== '')
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .join(';')}}`;
}

/** The definitions that a world was made with, and what they refer to. */
export interface SharedDefinitions {
  readonly all: ReadonlySet<Definition>;
  readonly hashes: readonly (readonly [name: string, hash: number])[];
  readonly digest: number;
}

export function sharedDefinitions(world: WorldState): SharedDefinitions {
  const all = new Set((world.options.definitions ?? []) as unknown as Definition[]);
  for (const { parts } of all) for (const part of parts) all.add(part);
  const hashes = Array.from(all, (each) => [`${each.kind} "${each.id}"`, hash(outline(each, []))] as const).sort(
    ([a], [b]) => (a < b ? -1 : 1),
  );
  return { all, hashes, digest: hash(hashes.join()) };
}

export function describeDifference(client: SharedDefinitions['hashes'], server: SharedDefinitions['hashes']): string {
  const [ours, theirs] = [new Map(client), new Map(server)];
  const differing = [...new Set([...ours.keys(), ...theirs.keys()])].filter(
    (name) => ours.get(name) !== theirs.get(name),
  );
  return differing
    .map(
      (name) =>
        `${name} ${!theirs.has(name) ? 'is only on the client' : !ours.has(name) ? 'is only on the server' : 'differs'}`,
    )
    .join('; ');
}
