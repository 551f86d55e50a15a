import type { InspectionEvent } from 'xstate';
import type { AbilityDefinition } from '../api/definition-types.js';
import type { World, WorldOptions } from '../api/world-types.js';
import { ascStateOf } from '../asc/asc-api.js';
import { ascHooks } from '../asc/asc-hooks.js';
import { failureTags } from '../asc/checks/activation-checks.js';
import { retryPresses } from '../asc/input/press-buffer.js';
import type { AbilityRules } from '../asc/state/ability-rules.js';
import type { Activation, RunningTask } from '../asc/state/activation.js';
import { INPUT_BLOCKED, type AscState } from '../asc/state/asc-state.js';
import type { BoundTags } from '../asc/state/bound-tags.js';
import type { AscWorld, CallTarget } from '../asc/state/ports.js';
import type { Side } from '../asc/state/side.js';
import { Announcer } from '../effects/announcer.js';
import type { CapturedValues } from '../effects/application.js';
import { CueHandlers } from '../effects/cues.js';
import type { EffectHost } from '../effects/effect-host.js';
import { Cascade, type Lineage } from '../kernel/cascade.js';
import { WorldClock } from '../kernel/clock.js';
import { Random } from '../kernel/random.js';
import type { LifecycleSubject, Move } from '../machines/lifecycle-table.js';
import type { Geometry } from '../spatial/geometry.js';
import { TagSet } from '../tags/tag-container.js';
import { TagTable } from '../tags/tag-table.js';
import { fail, show } from '../validation/checks.js';
import type { Definition, DefinitionKind } from '../validation/definition.js';
import { Definitions } from './definitions.js';
import { featuresOf, type FeatureRecord, type FeatureState } from './feature.js';
import { standalone, unconnectedClient } from './sides.js';
import type { WorldWatcher } from './watcher.js';

/** A client's own handles begin here, so that they never meet the server's. */
const FIRST_CLIENT_ID = 2 ** 48;

/** The lineage under which subscribers are told, so that those which keep changing an ASC are cut off as a loop. */
const subscribers: Lineage = { cause: { label: 'a subscriber' }, parent: undefined };
/** How many times a call may tell its subscribers before each ASC that is told again counts as a repeat. */
const FREE_PASSES = 4;

/** All of a world's state. */
export class WorldState implements AscWorld {
  api!: World;
  geometry!: Geometry;
  readonly role: 'authority' | 'client';
  readonly ignoreCosts: boolean;
  readonly ignoreCooldowns: boolean;

  readonly generator: Random;
  readonly tags: TagTable;
  readonly noTags: TagSet;
  readonly definitions: Definitions;
  readonly ascs = new Map<string, AscState>();
  readonly cascade = new Cascade((error) => this.report(error));
  readonly clock = new WorldClock(this.cascade);
  readonly announcer = new Announcer();
  readonly cueHandlers = new CueHandlers();
  readonly departed = new Map<string, CapturedValues>();
  boundTags = new WeakMap<AbilityRules, BoundTags>();
  readonly nameRequests = new Set<Activation>();
  readonly inputRequests = new Set<AscState>();
  readonly bufferedPresses = new Set<AscState>();
  readonly pressesToRetry = new Set<AscState>();
  readonly tickingTasks = new Set<RunningTask>();
  /** The ASCs whose restored cues wait for the first tick, by when the game has added its handlers. */
  lateCues: Set<AscState> | undefined = undefined;
  readonly hooks = ascHooks;
  /** The optional features that have state here, by name. */
  readonly features = new Map<string, FeatureState>();
  side: Side;
  watchers: readonly WorldWatcher[] = [];
  inspected = false;
  snapshotsRead = false;
  lastId: number;
  ascsMade = 0;
  key = 0;
  /** How many calls are in progress. */
  depth = 0;
  /** The depth at which a command comes from outside. It is above 0 while a server runs a callback that no replay will have. */
  outsideDepth = 0;
  destroyed = false;
  /** The end of the tick whose own work is in progress. */
  tickEnd: number | undefined = undefined;
  /** The milliseconds of the latest tick above 0 that the game asked for. */
  lastStep: number | undefined = undefined;
  running: Activation | undefined = undefined;
  standInRoll: (() => number) | undefined = undefined;
  /** Takes the errors of the game's code while an inspector runs it, which are none of the game's. */
  standInReport: ((error: unknown) => void) | undefined = undefined;

  private readonly unsettled: AscState[] = [];
  /** The first error that nobody took. */
  private untaken: { error: unknown } | undefined = undefined;
  private reporting = false;
  private askingSpatial = false;
  private spatialWatched = false;
  private readonly warned = new WeakSet<object>();

  /** A fork brings a table of tags that is already filled. */
  constructor(
    readonly options: WorldOptions,
    forkedTags?: TagTable,
  ) {
    const { role = 'authority', seed = 0, tags, definitions = [], inspect } = options;
    this.role = role;
    this.side = role === 'client' ? unconnectedClient : standalone;
    this.ignoreCosts = options.ignoreCosts ?? false;
    this.ignoreCooldowns = options.ignoreCooldowns ?? false;
    this.lastId = role === 'client' ? FIRST_CLIENT_ID : 0;
    this.generator = new Random(seed);
    this.tags = forkedTags ?? new TagTable(tags, options.tagLimit);
    if (!forkedTags) for (const name of [...failureTags, INPUT_BLOCKED, 'GameplayCue']) this.tags.supply(name);
    this.noTags = new TagSet(this.tags, []);
    this.definitions = new Definitions(this.tags, (message) => this.warn(message));
    // An ability may name a feature's tags before the feature's own definition has been admitted.
    for (const { tags: names } of featuresOf(definitions as unknown as Definition[]))
      for (const name of names) this.tags.supply(name);
    for (const definition of definitions) this.admit(definition as unknown as Definition);
    for (const { kind, id } of this.definitions.all) this.definitions.get(kind, id);
    if (inspect)
      this.watch({
        inspect: (event) => (typeof inspect === 'function' ? inspect(event) : inspect.next?.(event)),
        readsSnapshots: true,
      });
  }

  /** Returns what removes the watcher. */
  watch(watcher: WorldWatcher): () => void {
    this.setWatchers([...this.watchers, watcher]);
    return () => this.setWatchers(this.watchers.filter((other) => other !== watcher));
  }

  setWatchers(watchers: readonly WorldWatcher[]): void {
    this.watchers = watchers;
    this.spatialWatched = watchers.some(({ spatialAsked }) => spatialAsked);
    this.inspected = watchers.some(({ inspect }) => inspect);
    this.snapshotsRead = watchers.some(({ readsSnapshots }) => readsSnapshots);
  }

  inspect(event: InspectionEvent): void {
    for (const watcher of this.watchers) if (watcher.inspect) this.contain(() => watcher.inspect!(event));
  }

  moved(subject: LifecycleSubject, move: Move): void {
    for (let i = 0; i < this.watchers.length; i++) this.watchers[i]!.moved?.(subject, move);
  }

  /** Runs work whose questions to the geometry are no part of the game, so that a recording does not keep them. */
  withSpatialUnwatched(work: () => void): void {
    const { askingSpatial } = this;
    this.askingSpatial = true;
    try {
      work();
    } finally {
      this.askingSpatial = askingSpatial;
    }
  }

  /** Puts a question to the geometry, through the watchers. What the geometry asks itself on the way passes them by. */
  askSpatial(name: string, args: readonly unknown[], answer: (...args: unknown[]) => unknown): unknown {
    if (this.askingSpatial || !this.spatialWatched) return answer(...args);
    this.askingSpatial = true;
    try {
      return this.watchers.reduce<() => unknown>(
        (ask, watcher) => (watcher.spatialAsked ? () => watcher.spatialAsked!(name, args, ask) : ask),
        () => answer(...args),
      )();
    } finally {
      this.askingSpatial = false;
    }
  }

  noteCommand(target: CallTarget, name: string, a?: unknown, b?: unknown, c?: unknown): void {
    if (this.depth !== this.outsideDepth) return;
    for (let i = 0; i < this.watchers.length; i++) this.watchers[i]!.command?.(target, name, [a, b, c]);
  }

  // The arguments are passed along, and not captured, so that the hottest calls allocate nothing.
  call<Args extends unknown[], T>(work: (...args: Args) => T, ...args: Args): T;
  call(
    work: (...args: unknown[]) => unknown,
    a?: unknown,
    b?: unknown,
    c?: unknown,
    d?: unknown,
    e?: unknown,
  ): unknown {
    this.depth++;
    try {
      return work(a, b, c, d, e);
    } finally {
      this.leave();
    }
  }

  inFrame<Arg, T>(key: number, running: Activation | undefined, work: (arg: Arg) => T, arg?: Arg): T {
    const { key: outerKey, running: outer, cascade } = this;
    const { lineage } = cascade;
    if (running && running !== outer) cascade.lineage = running.lineage;
    this.key = key;
    this.running = running;
    try {
      return work(arg as Arg);
    } finally {
      this.key = outerKey;
      this.running = outer;
      cascade.lineage = lineage;
    }
  }

  private leave(): void {
    if (this.depth > 1) return void this.depth--;
    if (this.unsettled.length > 0 || this.watchers.length > 0 || this.pressesToRetry.size > 0) this.settle();
    this.depth = 0;
    this.cascade.nextRound();
    const { untaken } = this;
    this.untaken = undefined;
    if (untaken) throw untaken.error;
  }

  report(error: unknown, host?: EffectHost, ability?: AbilityRules): void {
    if (this.standInReport) return this.standInReport(error);
    const { onError } = this.options;
    if (this.depth === 0) return this.call(() => this.report(error, host, ability));
    for (const watcher of this.watchers) watcher.errorReported?.(error, host, ability);
    // An error that `onError` itself causes must not come back to it.
    if (!onError || this.reporting) return void (this.untaken ??= { error });
    this.reporting = true;
    try {
      onError(error, { asc: host?.api, ability });
    } catch (thrown) {
      this.untaken ??= { error: thrown };
    }
    this.reporting = false;
  }

  warn(message: string, once?: object): void {
    if (once && this.warned.has(once)) return;
    if (once) this.warned.add(once);
    this.contain(() => (this.options.onWarning ?? console.warn)(message));
  }

  contain(work: () => void, host?: EffectHost): void {
    try {
      work();
    } catch (error) {
      this.report(error, host);
    }
  }

  touch(host: EffectHost): void {
    const asc = host as AscState;
    asc.version++;
    if (asc.bufferedPress) this.pressesToRetry.add(asc);
    if (this.features.size > 0) for (const feature of this.features.values()) feature.changed(asc);
    for (let i = 0; i < this.watchers.length; i++) this.watchers[i]!.changed?.(asc);
    if (asc.unsettled || (!asc.subscribers?.size && !asc.observed && !this.snapshotsRead)) return;
    asc.unsettled = true;
    this.unsettled.push(asc);
  }

  /** A feature has added, changed or deleted one of its records. */
  touchRecord(feature: FeatureState, record: FeatureRecord, change: string): void {
    for (let i = 0; i < this.watchers.length; i++) this.watchers[i]!.recordChanged?.(feature, record, change);
  }

  bodyChanged(asc: AscState): void {
    this.geometry.index?.moved(asc.api);
    for (const feature of this.features.values()) feature.bodyChanged(asc);
  }

  random(): number {
    return this.standInRoll ? this.standInRoll() : this.generator.next();
  }

  nextId(): number {
    return ++this.lastId;
  }

  get readsCast(): boolean {
    return this.definitions.readsCast;
  }

  admit(definition: Definition): void {
    this.definitions.admit(definition);
  }

  current<T extends Pick<Definition, 'kind' | 'id'>>(definition: T): T {
    return this.definitions.current(definition);
  }

  definition<T extends Definition>(kind: DefinitionKind, id: string): T {
    return this.definitions.get(kind, id);
  }

  findAbility(id: string): AbilityDefinition | undefined {
    return this.definitions.find('ability', id) as AbilityDefinition | undefined;
  }

  find(id: string): AscState | undefined {
    return this.ascs.get(id);
  }

  stateOf(asc: unknown, owner: string, path: string): AscState {
    const state = ascStateOf(asc);
    return state?.world === this
      ? state
      : fail(owner, `${path} must be an ASC of this world, not ${state ? 'one of another' : show(asc)}.`);
  }

  forget(asc: AscState): void {
    this.ascs.delete(asc.id);
    this.bodyChanged(asc);
  }

  private settle(): void {
    let passes = 0;
    // A watcher may act on a message that was held back, and a subscriber may cause one.
    do {
      while (this.unsettled.length > 0 || this.pressesToRetry.size > 0) {
        if (this.pressesToRetry.size > 0) retryPresses(this);
        this.tellSubscribers(++passes > FREE_PASSES);
      }
      for (const watcher of this.watchers) if (watcher.settled) this.contain(() => watcher.settled!());
    } while (this.unsettled.length > 0 || this.pressesToRetry.size > 0);
  }

  private tellSubscribers(isRepeat: boolean): void {
    for (const asc of this.unsettled.splice(0)) {
      const goesOn = !isRepeat || this.cascade.turn(subscribers, subscribers.cause, asc);
      asc.unsettled = false;
      if (goesOn && (asc.observed || this.snapshotsRead)) asc.driver.publish();
      if (goesOn && asc.subscribers)
        for (const listener of [...asc.subscribers]) if (asc.subscribers.has(listener)) this.contain(listener, asc);
      if (asc.state.dismantled) asc.subscribers = undefined;
    }
  }
}
