import type { InspectionEvent } from 'xstate';
import type { World, WorldOptions } from '../api/world-types.js';
import { ascStateOf } from '../asc/asc-api.js';
import { failureTags } from '../asc/checks/activation-checks.js';
import { INPUT_BLOCKED } from '../asc/input/input-tags.js';
import type { AbilityRules } from '../asc/state/ability-rules.js';
import type { Activation, RunningTask } from '../asc/state/activation.js';
import type { AscState } from '../asc/state/asc-state.js';
import type { BoundTags } from '../asc/state/bound-tags.js';
import type { AscWorld, Network } from '../asc/state/ports.js';
import { Announcer } from '../effects/announcer.js';
import type { CapturedValues } from '../effects/application.js';
import { CueHandlers } from '../effects/cues.js';
import type { EffectHost, EffectPredictor } from '../effects/effect-host.js';
import { Cascade, type RepeatingCause } from '../kernel/cascade.js';
import { WorldClock } from '../kernel/clock.js';
import { Random } from '../kernel/random.js';
import { TagSet } from '../tags/tag-container.js';
import { TagTable, type TagList } from '../tags/tag-table.js';
import { fail, show } from '../validation/checks.js';
import type { Definition, DefinitionKind } from '../validation/definition.js';
import { Definitions } from './definitions.js';

/** A client's own handles begin here, so that they never meet the server's. */
const FIRST_CLIENT_ID = 2 ** 48;

/** Follows a world from outside the core: a server, a client, an inspector. */
export interface WorldWatcher {
  /** Collects the ASCs that have changed, been made or been destroyed. The watcher empties it. */
  readonly changed?: Set<AscState>;
  ascCreated?(asc: AscState): void;
  /** The outermost call is about to return. */
  settled?(): void;
  /** A tick's own work is done. */
  tickEnded?(): void;
  worldDestroyed?(): void;
}

/** All of a world's state. */
export class WorldState implements AscWorld {
  api!: World;
  readonly role: 'authority' | 'client';
  readonly ignoreCosts: boolean;
  readonly ignoreCooldowns: boolean;
  readonly clock = new WorldClock();
  readonly generator: Random;
  readonly tags: TagTable;
  readonly noTags: TagSet;
  readonly definitions: Definitions;
  readonly ascs = new Map<string, AscState>();
  readonly cascade = new Cascade((error) => this.report(error));
  readonly announcer = new Announcer();
  readonly cueHandlers = new CueHandlers();
  readonly departed = new Map<string, CapturedValues>();
  readonly boundTags = new Map<AbilityRules, BoundTags>();
  readonly nameRequests = new Set<Activation>();
  readonly inputRequests = new Set<AscState>();
  readonly followers = new Set<RunningTask>();
  /** The ASCs whose restored cues wait for the first tick, by when the game has added its handlers. */
  lateCues: readonly AscState[] | undefined = undefined;
  inspectors: readonly ((event: InspectionEvent) => void)[] = [];
  watchers: readonly WorldWatcher[] = [];
  lastId: number;
  ascsMade = 0;
  key = 0;
  depth = 0;
  destroyed = false;
  running: Activation | undefined = undefined;
  network: Network | undefined = undefined;
  predictor: EffectPredictor | undefined = undefined;
  recorder: AscWorld['recorder'] = undefined;
  onCueExecuted: AscWorld['onCueExecuted'] = undefined;
  onCue: AscWorld['onCue'] = undefined;
  private readonly unsettled: AscState[] = [];
  /** The first error that nobody took. */
  private untaken: { error: unknown } | undefined = undefined;
  private reporting = false;
  private readonly warned = new WeakSet<object>();

  constructor(readonly options: WorldOptions) {
    const { role = 'authority', seed = 0, tags, definitions = [], inspect } = options;
    this.role = role;
    this.ignoreCosts = options.ignoreCosts ?? false;
    this.ignoreCooldowns = options.ignoreCooldowns ?? false;
    this.lastId = role === 'client' ? FIRST_CLIENT_ID : 0;
    this.generator = new Random(seed);
    this.tags = new TagTable(Array.isArray(tags) ? { tags } : (tags as TagList | undefined));
    for (const name of [...failureTags, INPUT_BLOCKED, 'GameplayCue']) this.tags.declare(name);
    this.noTags = new TagSet(this.tags, []);
    this.definitions = new Definitions(this.tags);
    for (const definition of definitions) this.admit(definition as unknown as Definition);
    for (const { kind, id } of this.definitions.all) this.definitions.get(kind, id);
    if (inspect) this.inspect((event) => (typeof inspect === 'function' ? inspect(event) : inspect.next?.(event)));
  }

  /** Adds an inspector for every actor, those that exist too. Returns what removes it. */
  inspect(given: (event: InspectionEvent) => void): () => void {
    const inspector = (event: InspectionEvent): void => this.contain(() => given(event));
    this.inspectors = [...this.inspectors, inspector];
    return () => void (this.inspectors = this.inspectors.filter((other) => other !== inspector));
  }

  /** Returns what removes the watcher. */
  watch(watcher: WorldWatcher): () => void {
    this.watchers = [...this.watchers, watcher];
    return () => void (this.watchers = this.watchers.filter((other) => other !== watcher));
  }

  /** Runs `work` as one call. With a name, it is a command that a recording keeps. */
  call<T>(work: () => T, name?: string, args: readonly unknown[] = []): T {
    if (name && this.depth === 0) this.recorder?.(undefined, name, args);
    this.depth++;
    try {
      return work();
    } finally {
      this.leave();
    }
  }

  leave(): void {
    if (this.depth > 1) return void this.depth--;
    if (this.unsettled.length > 0 || this.watchers.length > 0) this.settle();
    this.depth = 0;
    this.cascade.nextRound();
    const { untaken } = this;
    this.untaken = undefined;
    if (untaken) throw untaken.error;
  }

  report(error: unknown, host?: EffectHost, ability?: AbilityRules): void {
    const { onError } = this.options;
    if (this.depth === 0) return this.call(() => this.report(error, host, ability));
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
    for (let i = 0; i < this.watchers.length; i++) this.watchers[i]!.changed?.add(asc);
    if (asc.subscribers.length === 0 || asc.unsettled) return;
    asc.unsettled = true;
    this.unsettled.push(asc);
  }

  random(): number {
    return this.generator.next();
  }

  nextId(): number {
    return ++this.lastId;
  }

  admit(definition: Definition): void {
    this.definitions.admit(definition);
  }

  definition<T extends Definition>(kind: DefinitionKind, id: string): T {
    return this.definitions.get(kind, id);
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
  }

  private settle(): void {
    const cause = { label: 'a subscriber', repeats: 0, round: 0 };
    // A watcher may act on a message that was held back, and a subscriber may cause one.
    do {
      this.tellSubscribers(cause);
      for (const watcher of this.watchers) if (watcher.settled) this.contain(() => watcher.settled!());
    } while (this.unsettled.length > 0);
  }

  private tellSubscribers(cause: RepeatingCause): void {
    while (this.unsettled.length > 0) {
      const goesOn = this.cascade.repeat(cause);
      for (const asc of this.unsettled.splice(0)) {
        asc.unsettled = false;
        if (goesOn)
          for (const listener of asc.subscribers) if (asc.subscribers.includes(listener)) this.contain(listener, asc);
        if (asc.dismantled) asc.subscribers = [];
      }
    }
  }
}
