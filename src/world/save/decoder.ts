import type { AnyActorRef } from 'xstate';
import type { Ability } from '../../api/ability-types.js';
import { restoreEndedActivation } from '../../asc/activation/activate.js';
import { activationBehind } from '../../asc/actors/children.js';
import type { AbilityRules } from '../../asc/state/ability-rules.js';
import type { Activation } from '../../asc/state/activation.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { Spec } from '../../asc/state/spec.js';
import { createCurve } from '../../effects/definition/curve.js';
import { remove } from '../../kernel/lists.js';
import { createStoppedActor } from '../../machines/xstate/patched-actors.js';
import type { TargeterRules } from '../../tasks/targeting/define-targeter.js';
import { count, fail, isObject, object, oneOf, show, text } from '../../validation/checks.js';
import type { Definition, DefinitionKind } from '../../validation/definition.js';
import { json } from '../../validation/json.js';
import type { WorldState } from '../world-state.js';
import { builtInTargeter } from './built-ins.js';
import type { GameObjectKind } from './encoder.js';
import type { RestoreOptions } from './restore-types.js';

type Reference = Readonly<Record<string, unknown>>;

/** An instance's id is its ability's, which may have been renamed, and a number that is its own. */
const numberIn = (id: unknown): string => String(id).split(':').at(-1)!;

const OWNER = 'A reference';
const definitionKind = oneOf('attributes', 'effect', 'ability', 'abilitySet', 'targeter', 'projectile');

/** Turns the encoder's JSON back into values. */
export class Decoder {
  /** The destroyed ASCs of the save, by number. */
  readonly destroyed: AscState[] = [];
  /** What has been made or fetched once, so that two references to it stay one thing. */
  private readonly made = new Map<string, unknown>();
  /** Each ASC's activations by id, so that a reference does not search them all. */
  private readonly activations = new WeakMap<AscState, Map<number, Activation>>();

  constructor(
    readonly world: WorldState,
    private readonly options: RestoreOptions,
  ) {}

  /** `holder` is the actor whose context, input or state the value is. */
  decode(value: unknown, holder?: AnyActorRef): unknown {
    if (Array.isArray(value)) return Array.from(value, (item) => this.decode(item, holder));
    if (!isObject(value)) return json(value, 'A value', 'it');
    return '$' in value ? this.reference(value, holder) : this.fields(value, holder);
  }

  asc(value: unknown): AscState {
    return this.world.stateOf(this.decode(value), OWNER, 'it');
  }

  /** The definition behind a result of the encoder's `idOf`. */
  definition<T extends Definition>(kind: DefinitionKind, id: string): T {
    return this.world.definition(kind, id);
  }

  protected destroyedAsc(id: string, index: unknown): AscState | undefined {
    const asc = this.destroyed[index as number];
    return asc?.id === id ? asc : undefined;
  }

  /** `found` is what the game has supplied, if anything. */
  protected gameObject(kind: GameObjectKind, id: string, found: unknown): unknown {
    const what = kind === 'sourceObject' ? `The source object "${id}"` : `The ${kind} of ASC "${id}"`;
    return found !== undefined
      ? found
      : fail(what, `it is the game's own, and was not saved. Supply it in the option "${kind}s".`);
  }

  private fields(value: Reference, holder: AnyActorRef | undefined): object {
    // A copy of a targeter's value is plain data, and is looked up by its id when it is used.
    this.admitBuiltIn(value['targeter']);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.decode(item, holder)]));
  }

  private once(key: string, make: () => unknown): unknown {
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key);
  }

  protected reference(reference: Reference, holder: AnyActorRef | undefined): unknown {
    const { world } = this;
    const kind = reference['$'];
    const id = (): string => text(reference['id'], OWNER, 'id');
    switch (kind) {
      case 'data':
        return this.fields(object(reference['data'], OWNER, 'data'), holder);
      case 'world':
        return world.api;
      case 'asc': {
        const asc = 'destroyed' in reference ? this.destroyedAsc(id(), reference['destroyed']) : world.find(id());
        return asc?.api ?? fail(OWNER, `there is no ASC "${id()}".`);
      }
      case 'definition':
        return world.definition(definitionKind(reference['kind'], OWNER, 'kind'), id());
      case 'curve':
        return createCurve(reference['keys'] as never, reference['interpolation'] as never);
      case 'targeter':
        return this.targeter(id(), json(this.decode(reference['params']), OWNER, 'params'));
      case 'activation':
        return this.activation(reference);
      case 'actor':
        return this.actor(reference);
      case 'stoppedActor':
        return this.stoppedActor(id(), reference, holder);
      case 'avatar':
      case 'owner':
      case 'sourceObject':
        return this.once(JSON.stringify([kind, id(), reference['nth']]), () => {
          const table = this.options[`${kind}s`] ?? {};
          return this.gameObject(
            kind,
            id(),
            typeof table === 'function' ? table(id()) : Object.hasOwn(table, id()) ? table[id()] : undefined,
          );
        });
      default:
        return fail(OWNER, `its kind ${show(kind)} is unknown.`);
    }
  }

  private admitBuiltIn(id: unknown): void {
    const rules = typeof id === 'string' && !this.world.definitions.has('targeter', id) && builtInTargeter(id);
    if (rules) this.world.admit(rules);
  }

  private targeter(id: string, params: unknown): unknown {
    this.admitBuiltIn(id);
    const rules = this.world.definition<TargeterRules>('targeter', id);
    rules.params(params, `Targeter "${id}"`, 'params');
    return Object.defineProperty({ targeter: id, params }, 'definition', { value: rules });
  }

  /** One that has ended comes back as an ended one, whose commands do nothing. */
  private activation(reference: Reference): unknown {
    const asc = this.asc(reference['asc']);
    const id = count(reference['id'], OWNER, 'id');
    const ended = (): Ability => {
      const handle = count(reference['spec'], OWNER, 'spec');
      const rules = this.definition<AbilityRules>('ability', text(reference['ability'], OWNER, 'ability'));
      return restoreEndedActivation(asc.specsByHandle.get(handle) ?? new Spec(asc, handle, rules), id);
    };
    return this.running(asc, id)?.api ?? this.once(`${id}`, ended);
  }

  /** A replay decodes while its world moves on, so the index may be out of date. */
  protected running(asc: AscState, id: number): Activation | undefined {
    const known = this.activations.get(asc)?.get(id);
    if (known) return asc.activations.has(known) ? known : undefined;
    const index = new Map<number, Activation>();
    for (const each of asc.activations) index.set(each.id, each);
    this.activations.set(asc, index);
    return index.get(id);
  }

  private actor({ asc, instance, child }: Reference): AnyActorRef {
    const host = this.world.find(text(asc, OWNER, 'asc'));
    let actor = host?.actor;
    if (instance !== undefined) {
      const instances: Record<string, AnyActorRef> = actor?.getSnapshot().children ?? {};
      const number = numberIn(instance);
      // Only an instance whose ability has a new id needs the search. One with a new `instancing` has a new number too:
      // its spec's handle for its activation's id, or the reverse. That is a change of shape, so it needs `refresh`.
      actor = Object.hasOwn(instances, String(instance))
        ? instances[String(instance)]
        : (Object.values(instances).find(({ id }) => numberIn(id) === number) ??
          [...((this.options.refresh && host?.activations) || [])].find(({ id, spec }) =>
            [id, spec.handle].includes(Number(number)),
          )?.instance?.actor);
    }
    if (child !== undefined) actor = actor && activationBehind(actor)?.children.find((_, index) => index === child);
    return actor ?? fail(OWNER, `ASC "${asc}" has no such actor.`);
  }

  /** Only its id, status and output are kept. Its holder stands as its parent, so that it may still `stopChild` it. */
  private stoppedActor(id: string, reference: Reference, parent: AnyActorRef | undefined): AnyActorRef {
    const status = oneOf('active', 'done', 'error', 'stopped')(reference['status'], OWNER, 'status');
    const snapshot = { status, output: 'output' in reference ? this.decode(reference['output'], parent) : undefined };
    const actor = createStoppedActor(id, snapshot, parent);
    const activation = activationBehind(actor);
    if (activation) remove(activation.children, actor);
    return actor;
  }
}
