import type { AnyMachineSnapshot, AnyStateNode, InspectionEvent } from 'xstate';
import type { World } from '../api/world-types.js';
import { Instance } from '../asc/actors/instance.js';
import type { AbilityRules } from '../asc/state/ability-rules.js';
import { Activation } from '../asc/state/activation.js';
import type { Random } from '../kernel/random.js';
import { LIFECYCLE_PREFIX } from '../machines/ability-lifecycle.js';
import { driverOf, nodesOf, transitionsOf } from '../machines/xstate/internals.js';
import { fail, messageOf } from '../validation/checks.js';
import { worldStateOf } from '../world/create-world.js';
import type { WorldState } from '../world/world-state.js';
import { currentStates, eventsHandledBy, grantKey, pathOf, statesOf, whereIs } from './charts.js';
import type { ExploreFailure, ExploreOptions } from './explore-types.js';
import { Leaks } from './leaks.js';
import { isProjectileEvent, movesIn, type EventsOfType, type Move } from './moves.js';

export type Fault = Pick<ExploreFailure, 'kind' | 'message' | 'error'>;

/** What all trials have seen. Abilities go by id, since `create` may define them anew. */
export class Sightings {
  readonly worlds = new WeakSet<object>();
  readonly abilities = new Map<string, AbilityRules>();
  /** For each ability that has started, the paths of the states that it has entered. */
  readonly entered = new Map<string, Set<string>>();
  /** The types of the events that charts have taken, or have raised for later. */
  readonly taken = new Set<string>();
  readonly warnings = new Set<string>();
  /** Whether a projectile has been launched, and whether an ability has waited for a projectile's event. */
  readonly projectiles = { launched: false, awaited: false };

  /** A game with projectiles of its own may have given their events the library's names. */
  constructor(private readonly hasOwnProjectiles = false) {}

  withholds(tag: string): boolean {
    if (this.hasOwnProjectiles || !isProjectileEvent(tag)) return false;
    return (this.projectiles.awaited = true);
  }

  enter({ id }: AbilityRules, nodes: readonly AnyStateNode[]): void {
    const paths = this.entered.get(id) ?? new Set();
    for (const node of nodes) paths.add(pathOf(node));
    this.entered.set(id, paths);
  }

  get chartsTakeEvents(): boolean {
    return [...this.abilities.values()].some((rules) => eventsHandledBy(statesOf(rules)).length > 0);
  }
}

/** One world, taken along one path. Of the path that it starts with, only the last step is looked at: the others have been before. */
export class Trial {
  readonly world: WorldState;
  readonly path: Move[];
  /** The grants whose charts took a transition in the last step, and those that came to an end of their own in it. */
  stepped = new Set<string>();
  ended = new Set<string>();
  /** Where each activation was before the last step. */
  before: { readonly activation: Activation; readonly grant: string; readonly state: string }[] = [];
  /** The ids of the ASCs that the steps looked at have changed. */
  readonly touched = new Set<string>();
  /** How many random numbers the last step drew. */
  rolls = 0;
  private readonly errors: unknown[] = [];
  private readonly leaks: Leaks;
  private watching = false;

  /** With `origin`, it carries on from that trial in `origin.fork`, and does not call `create`. */
  constructor(
    private readonly options: ExploreOptions,
    private readonly seen: Sightings,
    path: readonly Move[],
    origin?: { readonly trial: Trial; readonly fork: World },
  ) {
    const world = (this.world = worldStateOf(origin?.fork ?? options.create(), 'explore, the result of create'));
    if (seen.worlds.has(world)) fail('explore', 'create must build a new world each time that it is called.');
    seen.worlds.add(world);
    Object.assign(world.options, {
      onError: (error: unknown) => this.errors.push(error),
      onWarning: (message: string) => seen.warnings.add(message),
    });
    this.leaks = new Leaks(world, options.lasting ?? []);
    if (origin) this.leaks.inherit(origin.trial.leaks);
    this.path = [...(origin?.trial.path ?? [])];
    for (const move of path.slice(0, -1)) this.attempt(move);
    if (path.length > 0) this.step(path.at(-1)!);
    else this.noteAbilities();
  }

  step(move: Move): void {
    const { world, seen } = this;
    if (!this.watching)
      world.watch({
        inspect: (event) => this.note(event),
        changed: ({ id }) => this.touched.add(id),
        moved: (subject) => subject instanceof Activation && seen.enter(subject.rules, []),
      });
    this.watching = true;
    this.stepped = new Set();
    this.ended = new Set();
    this.before = this.activations.map((activation) => ({
      activation,
      grant: grantKey(activation.spec),
      state: whereIs(activation),
    }));
    const drawn = world.generator.drawn;
    this.attempt(move);
    this.rolls = world.generator.drawn - drawn;
    seen.projectiles.launched ||= world.features.has('projectiles');
    for (const {
      activation: { outcome },
      grant,
    } of this.before)
      if (outcome && (!outcome.cancelled || move.ends || this.stepped.has(grant))) this.ended.add(grant);
    this.noteAbilities();
  }

  /** Each move that can be made now, once. Asking runs the game's checks, which must leave no trace on the path. */
  moves(eventsOfType: EventsOfType): Move[] {
    const { world, errors } = this;
    const [state, errorCount] = [world.generator.state.slice() as Random['state'], errors.length];
    const moves = movesIn(world, this.options, eventsOfType, (tag) => this.seen.withholds(tag));
    world.generator.state = state;
    errors.length = errorCount;
    return [...new Map(moves.map((move) => [move.type, move])).values()];
  }

  get activations(): Activation[] {
    return [...this.world.ascs.values()].flatMap(({ activations }) => [...activations]);
  }

  findFault(): Fault | undefined {
    const [error] = this.errors;
    if (this.errors.length > 0) return { kind: 'error', message: `An error was thrown: ${messageOf(error)}`, error };
    let verdict: unknown;
    try {
      verdict = this.options.invariant?.(this.world.api);
    } catch (thrown) {
      return { kind: 'invariant', message: `The invariant threw: ${messageOf(thrown)}`, error: thrown };
    }
    if (verdict instanceof Promise) fail('explore', 'the invariant returned a promise. It must be synchronous.');
    if (verdict === false) return { kind: 'invariant', message: 'The invariant returned false.' };
    const leak = this.leaks.find();
    return leak ? { kind: 'leak', message: leak } : undefined;
  }

  /** Stops its tasks, which may hold something of the game's. */
  close(): void {
    this.world.setWatchers([]);
    this.world.api.destroy();
  }

  private noteAbilities(): void {
    const { world, seen } = this;
    for (const { specs } of world.ascs.values()) for (const { rules } of specs) seen.abilities.set(rules.id, rules);
    for (const activation of this.activations) seen.enter(activation.rules, currentStates(activation));
  }

  private attempt(move: Move): void {
    this.path.push(move);
    try {
      move.run(this.world.api);
    } catch (error) {
      this.errors.push(error);
    }
  }

  private note(event: InspectionEvent): void {
    // A delayed raise may fall due only after the deepest path, so its event is learnt when it is scheduled.
    if (event.type === '@xstate.action' && event.action.type === 'xstate.raise')
      this.seen.taken.add((event.action.params as { event: { type: string } }).event.type);
    if (event.type !== '@xstate.microstep') return;
    const instance = driverOf(event.actorRef as never);
    if (!(instance instanceof Instance)) return;
    this.seen.enter(instance.spec.rules, nodesOf(event.snapshot as AnyMachineSnapshot));
    this.seen.taken.add(event.event.type);
    if (transitionsOf(event).length > 0 && !event.event.type.startsWith(LIFECYCLE_PREFIX))
      this.stepped.add(grantKey(instance.spec));
  }
}
