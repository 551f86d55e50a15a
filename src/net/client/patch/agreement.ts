import type { Definition } from '../../../validation/definition.js';
import { referencesOf } from '../../../world/public-form.js';
import type { WorldState } from '../../../world/world-state.js';
import { differingNames, nameOf, sharedDefinitions, type SharedDefinitions } from '../../digest.js';

type Named = Pick<Definition, 'kind' | 'id'>;

/** How far a client's definitions agree with its server's, as either side is patched. */
export class Agreement {
  ours: SharedDefinitions;
  /** The client's definitions when the server last had the same. Undefined before the first connection. */
  last: SharedDefinitions | undefined = undefined;
  /** The ids that differ, for the game. An ability speaks for its own cost, cooldown and charges. */
  ids: readonly string[] = [];
  private theirs: SharedDefinitions['hashes'] | undefined = undefined;
  private names = new Set<string>();

  constructor(private readonly world: WorldState) {
    this.ours = sharedDefinitions(world);
  }

  differs(definition: Named): boolean {
    return this.names.size > 0 && this.names.has(nameOf(definition));
  }

  /** Whether the client shares a definition that the server does not have. */
  isOnlyOurs(definition: Named): boolean {
    return this.differs(definition) && !this.theirs!.some(([name]) => name === nameOf(definition));
  }

  /** The server has these definitions now. */
  hear(theirs: SharedDefinitions['hashes']): void {
    this.theirs = theirs;
    this.compare();
  }

  /** The server has let the client in with just what its hello named. */
  confirm(shared: SharedDefinitions): void {
    this.last = shared;
    this.hear(shared.hashes);
  }

  /** Catches up with a `redefine` of the client. */
  revise(): void {
    this.ours = sharedDefinitions(this.world);
    this.compare();
  }

  private compare(): void {
    const { ours, theirs, world } = this;
    if (!theirs) return;
    const names = (this.names = new Set(differingNames(ours.hashes, theirs)));
    if (names.size === 0) this.last = ours;
    const users = new Map<string, string[]>();
    for (const user of names.size > 0 ? ours.all : []) {
      // The abilities that an effect or a set grants are the server's to grant, so they make no difference to it.
      const used = [...referencesOf(user)].filter(({ kind }) => user.kind !== 'abilitySet' && kind !== 'ability');
      for (const name of used.map((each) => nameOf(world.current(each))))
        users.set(name, [...(users.get(name) ?? []), nameOf(user)]);
    }
    for (const name of names) for (const user of users.get(name) ?? []) names.add(user);
    const ids = [...names].filter((name) => {
      const owner = /^effect "(.*)\.(?:cost|cooldown|charges)"$/s.exec(name)?.[1];
      return owner === undefined || !names.has(nameOf({ kind: 'ability', id: owner }));
    });
    this.ids = Object.freeze([...new Set(ids.map((name) => name.slice(name.indexOf('"') + 1, -1)))].sort());
  }
}
