import type { Definition } from '../../validation/definition.js';
import { definitionKey } from '../definitions.js';
import type { WorldState } from '../world-state.js';
import { findHeir } from './fit-attributes.js';
import type { RedefineOptions } from './patch-types.js';
import { derivedParts, expect, Patch } from './patch.js';
import { renamedDefinitions } from './renames.js';
import { sameDefinition } from './same-definition.js';

/** The definitions that were passed, and what they refer to. An object that the world has met before stands for the newest of its id. */
function gather(world: WorldState, given: readonly Definition[]): Map<string, Definition> {
  const found = new Map<string, Definition>();
  for (const definition of given) {
    const rival = found.get(definitionKey(definition)) ?? definition;
    expect(rival === definition, `two different definitions have the id "${definition.id}". Give each its own.`);
    found.set(definitionKey(definition), definition);
  }
  for (const definition of found.values())
    for (const part of definition.parts)
      if (
        !found.has(definitionKey(part)) &&
        (!world.definitions.knows(part) || derivedParts(definition).includes(part))
      )
        found.set(definitionKey(part), part);
  return found;
}

/** One `redefine` in progress. Each piece of running state is first planned for, and the plans are carried out only if all fit. */
export class Redefinition extends Patch {
  /** The new definitions, by kind and by each id that leads to them. */
  readonly incoming: Map<string, Definition>;
  /** Those that say something other than the ones that they replace. */
  readonly changed = new Set<Definition>();
  /** Whether names of tags may have changed or gone. */
  readonly retags: boolean;
  losesAttributes = false;
  /** What takes back the changes that were made only to check the fit. */
  readonly undo: ((() => void) | undefined)[] = [];
  /** What takes the old state off, under the old definitions, and what then puts the new state on. */
  readonly takeOff: (() => void)[] = [];
  readonly putOn: (() => void)[] = [];

  constructor(world: WorldState, given: readonly Definition[], options: RedefineOptions) {
    super(world, options, true);
    const { definitions } = world;
    const found = gather(world, given);
    this.retags = options.tags !== undefined || this.renames.tags !== undefined;
    this.incoming = new Map(found);
    for (const [id, definition] of renamedDefinitions(
      this,
      (kind, each) => found.get(definitionKey({ kind, id: each })) ?? definitions.find(kind, each),
    )) {
      const key = definitionKey({ kind: definition.kind, id });
      expect(!found.has(key), `"${id}" is renamed, so it cannot also be defined in the same patch.`);
      this.incoming.set(key, definition);
      this.changed.add(definition);
    }
    const newSets = [...found.values()].filter(({ kind, id }) => kind === 'attributes' && !definitions.has(kind, id));
    for (const old of newSets.length > 0 ? definitions.all : []) {
      const heir = old.kind === 'attributes' && !found.has(definitionKey(old)) && findHeir(this, old.id, newSets);
      if (heir) this.incoming.set(definitionKey(old), heir);
    }
    for (const definition of found.values()) {
      const old = definitions.find(definition.kind, definition.id);
      if (!old || definitions.isAmbiguous(definition) || !sameDefinition(old, definition)) this.changed.add(definition);
    }
  }

  /** What a definition will stand for once the patch is in. */
  next<T extends Pick<Definition, 'kind' | 'id'>>(definition: T): T {
    const current = this.world.current(definition);
    return (this.incoming.get(definitionKey(current)) as T | undefined) ?? current;
  }
}
