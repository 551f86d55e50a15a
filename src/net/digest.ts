import { hash } from '../kernel/hash.js';
import type { Definition } from '../validation/definition.js';
import { hashDefinition } from '../world/public-form.js';
import type { WorldState } from '../world/world-state.js';

/** The definitions that a world was made with or was passed by `redefine`, as they are now, and what they refer to. */
export interface SharedDefinitions {
  readonly all: ReadonlySet<Definition>;
  readonly hashes: readonly (readonly [name: string, hash: number])[];
  readonly digest: number;
}

/** A definition's name among the hashes. */
export const nameOf = ({ kind, id }: Pick<Definition, 'kind' | 'id'>): string => `${kind} "${id}"`;

export function sharedDefinitions(world: WorldState): SharedDefinitions {
  const listed = [
    ...((world.options.definitions ?? []) as unknown as Definition[]),
    ...world.definitions.passed.values(),
  ];
  const all = new Set(listed.map((each) => world.current(each)));
  for (const { parts } of all) for (const part of parts) all.add(world.current(part));
  const hashes = Array.from(all, (each) => [nameOf(each), hashDefinition(each)] as const).sort(([a], [b]) =>
    a < b ? -1 : 1,
  );
  return { all, hashes, digest: hash(hashes.join()) };
}

/** The names of the definitions that only one list has, or that the two have different hashes for. */
export function differingNames(first: SharedDefinitions['hashes'], second: SharedDefinitions['hashes']): string[] {
  const [ours, theirs] = [new Map(first), new Map(second)];
  return [...new Set([...ours.keys(), ...theirs.keys()])].filter((name) => ours.get(name) !== theirs.get(name));
}

export function describeDifference(client: SharedDefinitions['hashes'], server: SharedDefinitions['hashes']): string {
  const [ours, theirs] = [new Map(client), new Map(server)];
  return differingNames(client, server)
    .map(
      (name) =>
        `${name} ${!theirs.has(name) ? 'is only on the client' : !ours.has(name) ? 'is only on the server' : 'differs'}`,
    )
    .join('; ');
}
