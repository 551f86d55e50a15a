import { Actor, type AnyActorRef } from 'xstate';
import { activationOf } from '../../asc/activation/ability-api.js';
import { activationBehind } from '../../asc/actors/children.js';
import { ascStateOf } from '../../asc/asc-api.js';
import { isStopped } from '../../machines/xstate/internals.js';
import { fail, show } from '../../validation/checks.js';
import { isDefinition, type Definition } from '../../validation/definition.js';
import { isPlain, isShared } from '../../validation/json.js';
import { Encoder, type GameObjectKind } from '../save/encoder.js';
import type { Value } from '../save/save-format.js';
import type { WorldState } from '../world-state.js';
import type { ForkOptions } from './fork-types.js';

/** Why a value cannot be copied: what lies at the end of a path into it. */
interface Obstacle {
  readonly path: string;
  readonly kind: string;
}

/** Whether an actor is one of the running children of a cast in this world. */
function isRunningChild(value: object, world: WorldState): boolean {
  const activation = value instanceof Actor && !isStopped(value) ? activationBehind(value) : undefined;
  return activation?.world === world && activation.children.includes(value as AnyActorRef);
}

/** Leaves the game's values in the records as they are, for `ForkDecoder` to copy. It only makes sure that they can be. */
export class ForkEncoder extends Encoder {
  override readonly outlines = false;
  override readonly exact = true;
  /** By the keys that `idOf` has given out. */
  readonly definitions = new Map<string, Definition>();
  /** For each of the world's own things that the game's values hold, the reference that a save would write. */
  readonly references = new Map<object, Value>();
  /** The game's objects, and what the game has supplied in their place. */
  readonly supplied = new Map<object, unknown>();
  private readonly roles = new Map<object, readonly [kind: GameObjectKind, id: string]>();
  private readonly keys = new Map<Definition, string>();
  private readonly seen = new Set<object>();

  constructor(
    world: WorldState,
    private readonly options: ForkOptions,
  ) {
    super(world);
  }

  override refuse(owner: string, problem: string): Value {
    return fail('forkWorld', `${owner}: ${problem} A fork has the same limit.`);
  }

  override name(value: unknown, kind: GameObjectKind, id = (value as { id?: unknown } | undefined)?.id): void {
    const isOwn = Object(value) === value && !ascStateOf(value) && !isDefinition(value);
    if (isOwn && !this.roles.has(value as object) && (typeof id === 'string' || typeof id === 'number'))
      this.roles.set(value as object, [kind, `${id}`]);
  }

  /** A key of its own for each definition, since two may share an id. */
  override idOf(definition: Definition): string {
    let key = this.keys.get(definition);
    if (key === undefined) {
      this.keys.set(definition, (key = `${this.keys.size} ${definition.id}`));
      this.definitions.set(key, definition);
    }
    return key;
  }

  override encode(value: unknown, owner: string, path: string): Value {
    const obstacle = this.survey(value, false);
    if (obstacle) fail('forkWorld', `${owner}: ${path}${obstacle.path} is ${obstacle.kind}, which a fork cannot copy.`);
    return value as Value;
  }

  /** `early` is for avatars and owners, which are copied before the fork has any cast. */
  private survey(value: unknown, early: boolean): Obstacle | undefined {
    if (typeof value !== 'function' && (typeof value !== 'object' || value === null)) return undefined;
    if (early && (value instanceof Actor || activationOf(value))) return { path: '', kind: 'an ability or an actor' };
    if (this.seen.has(value)) return undefined;
    this.seen.add(value);
    const role = this.roles.get(value);
    return role ? this.surveyGameObject(value, ...role) : this.surveyParts(value, early);
  }

  private surveyGameObject(value: object, kind: GameObjectKind, id: string): undefined {
    const table = this.options[`${kind}s`];
    const given = typeof table === 'function' ? table(id) : table && Object.hasOwn(table, id) ? table[id] : undefined;
    if (given !== undefined) return void this.supplied.set(value, given);
    const obstacle = this.surveyParts(value, kind !== 'sourceObject');
    if (!obstacle) return;
    const what = kind === 'sourceObject' ? `the source object "${id}"` : `the ${kind} of ASC "${id}"`;
    fail(
      'forkWorld',
      `${what} is not plain data: ${kind}${obstacle.path} is ${obstacle.kind}. Supply the fork's own in the option "${kind}s".`,
    );
  }

  private surveyParts(value: object, early: boolean): Obstacle | undefined {
    // A function may have closed over the original.
    if (typeof value === 'function') return { path: '', kind: show(value) };
    const prototype: unknown = Object.getPrototypeOf(value);
    const isCollection = prototype === Map.prototype || prototype === Set.prototype;
    if (!isCollection && !isPlain(value)) return this.surveyReference(value);
    if (!isCollection && isShared(value)) return undefined;
    const parts = (isCollection ? [...(value as Set<unknown>)] : value) as Record<string, unknown>;
    for (const key of Object.getOwnPropertyNames(parts)) {
      const obstacle = this.survey(parts[key], early);
      if (obstacle) return { ...obstacle, path: (Array.isArray(parts) ? `[${key}]` : `.${key}`) + obstacle.path };
    }
    return undefined;
  }

  private surveyReference(value: object): Obstacle | undefined {
    if (isRunningChild(value, this.world)) return undefined;
    const reference = this.reference(value, (part, step) => this.encode(part, 'A reference', step.slice(1)));
    if (reference) return void this.references.set(value, reference);
    return {
      path: '',
      kind: value instanceof Actor ? 'an actor from outside the world' : `a ${value.constructor?.name}`,
    };
  }
}
