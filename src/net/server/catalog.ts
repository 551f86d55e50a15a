import type { EffectRules } from '../../effects/definition/effect-rules.js';
import type { Definition } from '../../validation/definition.js';
import type { WorldState } from '../../world/world-state.js';
import { differingNames, nameOf, sharedDefinitions, type SharedDefinitions } from '../digest.js';

/** The definitions that a server shares, and what it has to remember of those from before a `redefine`. */
export class Catalog {
  shared!: SharedDefinitions;
  /** The effects among them, by id. */
  readonly effects = new Map<string, EffectRules>();
  /** Every digest that this server has had. */
  readonly digests = new Set<number>();
  /** The names of the definitions that have not always been what they are now. */
  private readonly revised = new Set<string>();

  constructor(private readonly world: WorldState) {
    this.read();
  }

  /** Catches up with a `redefine`. */
  revise(): void {
    const before = this.shared;
    this.read();
    for (const name of differingNames(before.hashes, this.shared.hashes)) this.revised.add(name);
  }

  has(definition: Definition): boolean {
    return this.shared.all.has(definition);
  }

  /** Whether every client has had this very definition, whenever it joined. */
  isCommon(definition: Definition): boolean {
    return this.has(definition) && (this.revised.size === 0 || !this.revised.has(nameOf(definition)));
  }

  private read(): void {
    this.shared = sharedDefinitions(this.world);
    this.digests.add(this.shared.digest);
    this.effects.clear();
    for (const each of this.shared.all) if (each.kind === 'effect') this.effects.set(each.id, each as EffectRules);
  }
}
