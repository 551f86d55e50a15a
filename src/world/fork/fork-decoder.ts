import { Actor, type AnyActorRef } from 'xstate';
import { activationBehind } from '../../asc/actors/children.js';
import type { Definition, DefinitionKind } from '../../validation/definition.js';
import { isShared } from '../../validation/json.js';
import { Decoder } from '../save/decoder.js';
import type { WorldState } from '../world-state.js';
import type { ForkEncoder } from './fork-encoder.js';

/** Copies the original's values for its fork. What was one object there is one object here. */
export class ForkDecoder extends Decoder {
  private readonly copies: Map<object, unknown>;

  constructor(
    world: WorldState,
    private readonly encoder: ForkEncoder,
  ) {
    super(world, {});
    this.copies = encoder.supplied;
  }

  override definition<T extends Definition>(_kind: DefinitionKind, key: string): T {
    return this.encoder.definitions.get(key) as T;
  }

  override decode(value: unknown, holder?: AnyActorRef): unknown {
    if (typeof value !== 'function' && (typeof value !== 'object' || value === null)) return value;
    const known = this.copies.get(value);
    if (known !== undefined) return known;
    const reference = this.encoder.references.get(value);
    if (reference) return this.keep(value, this.reference(reference as Record<string, unknown>, holder));
    if (value instanceof Actor) {
      const { asc, id, children } = activationBehind(value)!;
      return this.running(this.world.find(asc.id)!, id)!.children[children.indexOf(value)];
    }
    return this.copyData(value, holder);
  }

  /** Each copy is noted before its parts are made, since they may lead back to it. */
  private copyData(value: object, holder: AnyActorRef | undefined): unknown {
    if (value instanceof Map) {
      const map = this.keep(value, new Map());
      for (const [key, item] of value) map.set(this.decode(key, holder), this.decode(item, holder));
      return map;
    }
    if (value instanceof Set) {
      const set = this.keep(value, new Set());
      for (const item of value) set.add(this.decode(item, holder));
      return set;
    }
    if (isShared(value)) return value;
    const empty = Array.isArray(value) ? [] : Object.getPrototypeOf(value) ? { ...value } : Object.create(null);
    const copy = this.keep(value, empty as Record<string, unknown>);
    for (const key of Object.getOwnPropertyNames(value))
      copy[key] = this.decode((value as Record<string, unknown>)[key], holder);
    return copy;
  }

  private keep<T>(value: object, copy: T): T {
    this.copies.set(value, copy);
    return copy;
  }
}
