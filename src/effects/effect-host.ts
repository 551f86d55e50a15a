import type { Asc } from '../api/asc-types.js';
import type { Cue, CueParameters } from '../api/cue-types.js';
import type { AbilityDefinition } from '../api/definition-types.js';
import type { EffectEvent } from '../api/effect-events.js';
import type { EffectRefusal, EffectResult } from '../api/effect-types.js';
import type { Cascade } from '../kernel/cascade.js';
import { Emitter } from '../kernel/emitter.js';
import type { Clock } from '../kernel/timer.js';
import type { TagSet } from '../tags/tag-container.js';
import { TagCounts, type TagCount } from '../tags/tag-counts.js';
import type { Tag, TagTable } from '../tags/tag-table.js';
import type { Definition, DefinitionKind } from '../validation/definition.js';
import type { ActiveEffect } from './active-effect.js';
import type { Announcer } from './announcer.js';
import type { Application, CapturedValues } from './application.js';
import type { Attribute } from './attributes/attribute.js';
import type { AttributeSetRules } from './attributes/define-attributes.js';
import type { CueHandlers, LastingCue } from './cues.js';
import type { EffectRules } from './definition/effect-rules.js';
import type { Origin } from './hits/effect-context.js';

/** The world's side of the network, as effects see it. A client holds a copy of the server's state, and can only predict. */
export interface EffectSide {
  /** Whether this side writes attributes, and works out for itself which effects apply and what follows from them. */
  readonly decidesEffects: boolean;
  /** Whether this side can apply or predict an application now. If not, it is refused with the reason `network`. */
  mayApply(target: EffectHost, application: Application): boolean;
  /** A cost or a cooldown is `owed`, and no immunity refuses it. */
  applyEffect(target: EffectHost, application: Application, owed: boolean): EffectResult;
  /** Returns whether the stacks were taken, or predicted to be. */
  removeEffect(effect: ActiveEffect, stacks: number): boolean;
  /** On a client, how many hold an effect whom only the server knows of. */
  holdersOnServer?(effect: ActiveEffect): number;
  /** An effect's time has run out on this side's clock. */
  expire(effect: ActiveEffect): void;
}

/** What effects set off in the layers above them. */
export interface EffectHooks {
  /** A tag's total has moved from `before`, or the tag itself has `flipped` on or off. Listeners are about to hear of it. */
  tagChanged(host: EffectHost, entry: TagCount, before: number, flipped: boolean): void;
  /** Adds or withdraws blocks on abilities. It runs no user code. */
  blockAbilities(host: EffectHost, tags: readonly Tag[], delta: number): void;
  /** An effect has begun to apply: cancel what it cancels, and grant what it grants. */
  effectSwitchedOn(host: EffectHost, rules: EffectRules, effect: ActiveEffect | undefined): void;
  effectSwitchedOff(host: EffectHost, effect: ActiveEffect): void;
  /** For the recharge of a granted ability, its application at today's level and attributes. */
  rechargeNow(effect: ActiveEffect): Application | undefined;
}

/** Hears of cues and effects in mid-change, so it may only take note. */
export interface EffectWatcher {
  /** Hears every cue event, whichever handler takes it. */
  cue?(host: EffectHost, event: Cue['event'], tag: Tag, parameters: CueParameters): void;
  /** The same events of a lasting cue, with the record that pairs its start with its end. */
  lastingCue?(host: EffectHost, event: Cue['event'], cue: LastingCue): void;
  effectRefused?(host: EffectHost, rules: EffectRules, reason: EffectRefusal): void;
  /** A shield has been drained by `taken`. */
  absorbed?(shield: ActiveEffect, taken: number): void;
}

/** The world, as effects see it. */
export interface EffectWorld {
  readonly side: EffectSide;
  readonly hooks: EffectHooks;
  readonly watchers: readonly EffectWatcher[];
  readonly clock: Clock;
  readonly tags: TagTable;
  readonly noTags: TagSet;
  readonly cascade: Cascade;
  readonly announcer: Announcer;
  readonly cueHandlers: CueHandlers;
  /** The last values of destroyed ASCs that effect specs may still read, by id. */
  readonly departed: Map<string, CapturedValues>;
  /** The prediction key of the window that is open, or 0. */
  readonly key: number;
  /** Whether a definition that it knows has a formula that reads `cast`. Only then do specs and saves hold a cast's tags. */
  readonly readsCast: boolean;
  random(): number;
  /** A number that this world has not given out before. */
  nextId(): number;
  report(error: unknown, host?: EffectHost): void;
  /** With `once`, only the first warning about that thing is given. */
  warn(message: string, once?: object): void;
  /** Checks a definition against the tag list, once, and makes it known by id. */
  admit(definition: Definition): void;
  /** What a definition stands for now. Ask at the moment of use, since `redefine` may have replaced one that was captured. */
  current<T extends Pick<Definition, 'kind' | 'id'>>(definition: T): T;
  /** Throws unless exactly one definition of that kind has the id. */
  definition<T extends Definition>(kind: DefinitionKind, id: string): T;
  /** The ability that has an id, if the world knows one. */
  findAbility(id: string): AbilityDefinition | undefined;
  find(id: string): EffectHost | undefined;
  /** The internals behind a user's argument. Throws for anything but an ASC of this world. */
  stateOf(asc: unknown, owner: string, path: string): EffectHost;
  /** Notes that something about an ASC has changed. */
  touch(host: EffectHost): void;
}

export interface LooseTag {
  count: number;
  /** How many of `count` are sent to clients. */
  replicated: number;
}

/** The part of an ASC's state that effects work on. */
export abstract class EffectHost {
  abstract readonly api: Asc;
  abstract readonly destroyed: boolean;
  abstract readonly specsByHandle: ReadonlyMap<number, Origin & { readonly sourceObject: unknown }>;
  avatar: unknown = null;
  attributes = new Map<string, Attribute>();
  /** Each set, and how many times it was granted. At 0 it stays only because it clamps another. */
  attributeSets = new Map<AttributeSetRules, number>();
  readonly tags: TagCounts;
  looseTags: Map<Tag, LooseTag> | undefined;
  /** By handle, oldest first. */
  readonly effects = new Map<number, ActiveEffect>();
  /** Indexes into `effects`, so that no rule has to walk them all. */
  stacks: Map<EffectRules, Map<string | undefined, readonly ActiveEffect[]>> | undefined;
  conditional: Set<ActiveEffect> | undefined;
  immunities: Set<ActiveEffect> | undefined;
  /** How many hold each effect, by its handle. */
  holders: Map<number, number> | undefined;
  shields: Set<ActiveEffect> | undefined;
  /** Above 0 during a periodic effect's tick on this ASC, with all that the tick sets off. */
  ticking = 0;
  cues: Set<LastingCue> | undefined;
  /** Whether it has made an effect spec that reads it live. */
  readBySpecs = false;
  /** Its attributes as they were when it was destroyed. */
  lastValues: CapturedValues | undefined;
  readonly events: Emitter<EffectEvent>;

  constructor(
    readonly world: EffectWorld,
    readonly id: string,
  ) {
    this.tags = new TagCounts(world.tags);
    this.events = new Emitter({ cascade: world.cascade, report: (error) => world.report(error, this) });
  }

  get label(): string {
    return `ASC "${this.id}"`;
  }
}
