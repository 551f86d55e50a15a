import { Actor, type AnyActorRef } from 'xstate';
import { activationOf } from '../../asc/activation/ability-api.js';
import { activationBehind } from '../../asc/actors/children.js';
import { ascStateOf } from '../../asc/asc-api.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { isStopped, parentOf } from '../../machines/xstate/internals.js';
import { fail, show } from '../../validation/checks.js';
import { isDefinition, type Definition } from '../../validation/definition.js';
import { hasHiddenField } from '../../validation/json.js';
import type { WorldState } from '../world-state.js';
import { copy, lean } from './records.js';
import type { Value } from './save-format.js';

export type GameObjectKind = 'avatar' | 'owner' | 'sourceObject';

/** Turns what a game keeps in a world into JSON, with a `$` object for each thing that is a reference and not data. */
export class Encoder {
  /** The destroyed ASCs that it has met, each with its number. */
  readonly destroyed = new Map<AscState, number>();
  /** The game's own objects, which a restore gets from the game. */
  protected readonly gameObjects = new WeakMap<object, Value>();
  protected readonly holdsCurves: boolean = true;
  /** Whether a running effect names the ability that applied it. */
  readonly holdsOrigins: boolean = true;

  /** Whether to note what the definitions were. A checksum leaves that out: it is no state, and version 1 did not have it. */
  readonly outlines: boolean = true;

  /** Whether the records are for a fork, which has the very same definitions, and so takes charts as they are. */
  readonly exact: boolean = false;

  constructor(readonly world: WorldState) {}

  /** Something cannot be saved. */
  refuse(owner: string, problem: string, _value?: unknown): Value {
    return fail(owner, problem);
  }

  /** Notes an ASC's avatar, owner and source objects, so that they are references wherever they turn up. */
  meet({ id, avatar, owner, specs }: AscState): void {
    this.name(avatar, 'avatar', id);
    this.name(owner, 'owner', id);
    for (const { sourceObject } of specs) this.name(sourceObject, 'sourceObject');
  }

  /** A source object goes by its own `id`. Without one it is data. */
  name(value: unknown, kind: GameObjectKind, id = (value as { id?: unknown } | undefined)?.id): void {
    if (Object(value) !== value || this.gameObjects.has(value as object) || ascStateOf(value) || isDefinition(value))
      return;
    if (typeof id === 'string' || typeof id === 'number')
      this.gameObjects.set(value as object, this.gameObject(kind, `${id}`));
  }

  /** The id of a definition, which no other may share. */
  idOf(definition: Definition): string {
    const { kind, id } = this.world.current(definition);
    if (this.world.definitions.has(kind, id)) this.world.definition(kind, id);
    return id;
  }

  encode(value: unknown, owner: string, path: string, parents: readonly unknown[] = []): Value {
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
    if (Number.isFinite(value)) return (value as number) + 0;
    const named = this.gameObjects.get(value as object);
    if (named !== undefined) return copy(named);
    const refuse = (kind: string): Value => this.refuse(owner, `${path} is ${kind}, which a save cannot hold.`, value);
    if (typeof value !== 'object') return refuse(show(value));
    if (parents.includes(value)) return refuse('circular');
    const part = (item: unknown, step: string): Value => this.encode(item, owner, path + step, [...parents, value]);
    if (Array.isArray(value)) return Array.from(value, (item, index) => part(item, `[${index}]`));
    const prototype: unknown = Object.getPrototypeOf(value);
    if (prototype !== Object.prototype && prototype !== null)
      return (
        this.reference(value, part) ??
        refuse(value instanceof Actor ? 'an actor from outside the world' : `a ${value.constructor?.name}`)
      );
    if (isDefinition(value) && 'mentionedTags' in value)
      return { $: 'definition', kind: value.kind, id: this.idOf(value) };
    const fields = value as Record<string, unknown>;
    if (isDefinition(fields['definition'], 'targeter'))
      return { $: 'targeter', id: this.idOf(fields['definition']), params: part(fields['params'], '.params') };
    if (this.holdsCurves && hasHiddenField(value, 'at')) return { $: 'curve', ...(part({ ...value }, '') as object) };
    const keys = this.keysOf(fields).filter((key) => fields[key] !== undefined);
    const data = Object.fromEntries(keys.map((key) => [key, part(fields[key], `.${key}`)]));
    return '$' in data ? { $: 'data', data } : data;
  }

  /** Hidden fields count too: a copy without them would not work. */
  protected keysOf(fields: Record<string, unknown>): string[] {
    return Object.getOwnPropertyNames(fields);
  }

  protected gameObject(kind: GameObjectKind, id: string): Value {
    return { $: kind, id };
  }

  protected reference(value: object, part: (item: unknown, step: string) => Value): Value | undefined {
    const { world, destroyed } = this;
    if (value === world.api) return { $: 'world' };
    const asc = ascStateOf(value);
    if (asc?.world === world) {
      if (asc.destroyed && !destroyed.has(asc)) destroyed.set(asc, destroyed.size);
      return lean({ $: 'asc', id: asc.id, destroyed: destroyed.get(asc) });
    }
    const activation = activationOf(value);
    if (activation?.asc.world === world) {
      const { id, spec, rules } = activation;
      return { $: 'activation', id, asc: part(spec.asc.api, '.asc'), spec: spec.handle, ability: this.idOf(rules) };
    }
    return value instanceof Actor ? this.actor(value, part) : undefined;
  }

  private actor(actor: AnyActorRef, part: (item: unknown, step: string) => Value): Value | undefined {
    const { id } = actor;
    if (isStopped(actor)) {
      const { status, output } = actor.getSnapshot() as { status: string; output?: unknown };
      return { $: 'stoppedActor', id, status, ...(output !== undefined && { output: part(output, '.output') }) };
    }
    const line = [actor];
    for (let parent; (parent = parentOf(line[0]!));) line.unshift(parent);
    const [root, instance, child] = line;
    if (this.world.find(root!.id)?.actor !== root) return undefined;
    return lean({
      $: 'actor',
      asc: root!.id,
      instance: instance?.id,
      child: child && activationBehind(actor)?.children.indexOf(actor),
    });
  }
}
