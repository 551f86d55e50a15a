import { hash } from '../kernel/hash.js';
import type { Definition } from '../validation/definition.js';
import { hashDefinition } from '../world/public-form.js';
import type { WorldState } from '../world/world-state.js';

/** The definitions that a world was made with, and what they refer to. */
export interface SharedDefinitions {
  readonly all: ReadonlySet<Definition>;
  readonly hashes: readonly (readonly [name: string, hash: number])[];
  readonly digest: number;
}

export function sharedDefinitions(world: WorldState): SharedDefinitions {
  const all = new Set((world.options.definitions ?? []) as unknown as Definition[]);
  for (const { parts } of all) for (const part of parts) all.add(part);
  const hashes = Array.from(all, (each) => [`${each.kind} "${each.id}"`, hashDefinition(each)] as const).sort(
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
