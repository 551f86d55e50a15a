import type { TagContainer } from '../tags/tag-container.js';
import type { TagQuery, TagRequirements } from '../tags/tag-query.js';
import type { Json } from '../validation/json.js';
import type { AttributeName, Meta, TagName } from '../validation/register.js';
import type { Asc } from './asc-types.js';
import type { ModifierOp } from './attribute-types.js';
import type { CurveData } from './curve-types.js';
import type { AbilityDefinition } from './definition-types.js';

/** JSON of the game's own that goes with an application, as Unreal's effect context does. It is frozen, and clients are sent it. */
export type EffectData = Readonly<Record<string, Json>>;

/** What hooks and events are told of the application behind them. Each is undefined if there is none. */
export interface EffectContext {
  /** What it was given, and what its executions have added so far. */
  readonly data: EffectData | undefined;
  /** The ability that applied it, or made its spec. */
  readonly ability: AbilityDefinition | undefined;
  /** That ability's source object, for as long as the ability is granted. */
  readonly sourceObject: unknown;
  readonly setByCaller: Readonly<Record<string, number>> | undefined;
}

/** An attribute that a magnitude reads. */
export interface Capture {
  readonly attribute: AttributeName;
  /** Default `source`. An effect with no source reads its target. */
  readonly from?: 'source' | 'target';
  /** Read once: a source when the spec is made, a target at application. Default false, which follows the attribute. */
  readonly snapshot?: boolean;
  /** Default `current`. `bonus` is current less base. */
  readonly read?: 'current' | 'base' | 'bonus';
  /** What a source's attribute counts as when the effect has no source. Default: the target is read instead. */
  readonly ifNoSource?: number;
}

/** What a magnitude function, an execution or `canApply` is told. */
export interface CalculationContext extends Omit<EffectContext, 'setByCaller'> {
  readonly level: number;
  /** Results are scaled by this afterwards, unless `stacking.scale` is false. */
  readonly stacks: number;
  readonly source: Asc | undefined;
  readonly target: Asc;
  /** The source's tags when the spec was made. */
  readonly sourceTags: TagContainer;
  readonly targetTags: TagContainer;
  /** The effect's own tags, and those that its spec added. */
  readonly tags: TagContainer;
  /** The declared captures, under their names. */
  readonly captured: Readonly<Record<string, number>>;
  /** Throws for a value that the caller did not set, unless there is a `fallback`. */
  setByCaller(name: string, fallback?: number): number;
}

/** What an execution is told. */
export interface ExecutionContext extends CalculationContext {
  /** Adds to the `data` of this hit, such as `{ critical: true }`. Other targets and later ticks do not get it. */
  addData(data: EffectData): void;
}

/** A function, alone or with the attributes that it reads. */
export type Calculation<Result, Context = CalculationContext> =
  | ((context: Context) => Result)
  | {
      readonly captures: Readonly<Record<string, Capture>>;
      readonly calculate: (context: Context) => Result;
    };

/** How a number is found. An attribute gives `coefficient × (value + preAdd) + postAdd`, after its curve if it has one. */
export type Magnitude =
  | number
  | (Capture & {
      readonly coefficient?: number;
      readonly preAdd?: number;
      readonly postAdd?: number;
      readonly curve?: CurveData;
    })
  | { readonly setByCaller: string; readonly coefficient?: number; readonly default?: number }
  | { readonly curve: CurveData; readonly coefficient?: number }
  | Calculation<number>;

/** One change to one attribute. */
export interface Modifier {
  readonly attribute: AttributeName;
  readonly op: ModifierOp;
  readonly magnitude: Magnitude;
  /** Held modifiers are combined channel by channel, in ascending order. Default 0. */
  readonly channel?: number;
  /** It counts only if the source met these when the spec was made. */
  readonly sourceRequirements?: TagRequirements;
  /** It counts only while the target meets these. */
  readonly targetRequirements?: TagRequirements;
}

/** What an execution returns a list of. */
export interface ExecutedModifier {
  readonly attribute: AttributeName;
  readonly op: ModifierOp;
  readonly magnitude: number;
}

/** A lasting effect's modifier, as it counts now. */
export interface HeldModifier {
  readonly op: ModifierOp;
  /** With its stacks applied. */
  readonly magnitude: number;
  readonly channel: number;
  readonly effect: EffectDefinition;
  readonly handle: number;
  readonly source: Asc | undefined;
  /** The text of its magnitude, if that is a formula. */
  readonly formula?: string;
}

/** Picks effects. Every field that is given must match, so `{}` picks all. A list of tags means any of them. */
export interface EffectQuery {
  /** A definition or its id. */
  readonly effect?: EffectDefinition | string;
  readonly tags?: readonly TagName[] | TagQuery;
  readonly grantedTags?: readonly TagName[] | TagQuery;
  readonly sourceTags?: readonly TagName[] | TagQuery;
  /** An ASC or its id. */
  readonly source?: Asc | string;
  /** An attribute that one of its modifiers changes. */
  readonly attribute?: AttributeName;
}

/** Picks the effects that an immunity refuses. */
export interface Immunity extends EffectQuery {
  /** Checked last, it stops the whole spell and spends a stack of its effect. Ticks never spend it. Default false. */
  readonly consume?: boolean;
}

/** Makes a lasting effect a shield, which takes from each instant or periodic loss of an attribute and goes when it is spent. */
export interface Absorb {
  readonly attribute: AttributeName;
  /** For each stack. It is worked out at application. */
  readonly amount: Magnitude;
  /** The effects that it guards against. Default: all. Costs always pass. */
  readonly query?: EffectQuery;
}

/** How applications of one effect combine. */
export interface Stacking {
  /** One stack on the target, or one for each source. */
  readonly by: 'target' | 'source';
  /** Default: no limit. */
  readonly limit?: number;
  /** What a further application does to the time left. Default `refresh`. */
  readonly duration?: 'refresh' | 'never' | 'extend';
  /** What it does to the period. Default `reset`. */
  readonly period?: 'reset' | 'never';
  /** When time runs out: all stacks go (`clear`, the default), one goes, or the duration restarts. */
  readonly expiration?: 'clear' | 'removeOne' | 'refresh';
  /** Whether modifiers, and what executions return, grow with the stacks. Default true. */
  readonly scale?: boolean;
  /** For an application at the limit: effects to apply, whether to refuse it, and whether a refusal clears the stack. */
  readonly overflow?: {
    readonly effects?: readonly EffectDefinition[];
    readonly deny?: boolean;
    readonly clear?: boolean;
  };
}

/** An ability that lasts as long as an effect applies. */
export interface GrantedAbility {
  readonly ability: { readonly kind: 'ability'; readonly id: string };
  /** Default: the effect's level. */
  readonly level?: number;
  readonly inputId?: string | number;
  /** When the effect goes: `cancel` and remove it (the default), remove it `onEnd`, or `keep` it. */
  readonly removal?: 'cancel' | 'onEnd' | 'keep';
}

/** The argument of `defineEffect`. Times are milliseconds. */
export interface EffectConfig {
  readonly id: string;
  /** Any JSON, for the game's interface: a name, an icon. No rule reads it. */
  readonly meta?: Meta;
  /** Describe the effect, for queries. They are not given to the target. */
  readonly tags?: readonly TagName[];
  /** Absent for an instant effect. */
  readonly duration?: Magnitude | 'infinite';
  /** Makes a lasting effect execute at this interval instead of holding its modifiers. */
  readonly period?: Magnitude;
  /** Adds a tick at the start. Default false. */
  readonly executeOnApplication?: boolean;
  /** What the end of inhibition does to the period. Default `neverReset`. */
  readonly periodInhibition?: 'neverReset' | 'reset' | 'executeAndReset';
  readonly modifiers?: readonly Modifier[];
  /** Run on the authority after the modifiers, and return more of them. */
  readonly executions?: readonly Calculation<readonly ExecutedModifier[] | void, ExecutionContext>[];
  /** Applied to the target after each execution, if the source's tags allow. */
  readonly conditionalEffects?: readonly {
    readonly effect: EffectDefinition;
    readonly sourceRequirements?: TagRequirements;
  }[];
  /** Held by the target while the effect applies. */
  readonly grantedTags?: readonly TagName[];
  readonly grantedAbilities?: readonly GrantedAbility[];
  /** Abilities that cannot start while the effect applies. */
  readonly blockAbilitiesWithTags?: readonly TagName[];
  /** Abilities that are cancelled when it begins to apply. */
  readonly cancelAbilitiesWithTags?: readonly TagName[];
  /** The target must meet these for the effect to be applied. */
  readonly applicationRequirements?: TagRequirements;
  /** While the target fails these the effect is inhibited: its time runs on, but it does nothing. */
  readonly ongoingRequirements?: TagRequirements;
  /** Meeting these removes the effect, and refuses it. */
  readonly removalRequirements?: TagRequirements;
  /** From 0 to 1, rolled once for each application. */
  readonly chance?: number;
  /** The last check before it is applied. */
  readonly canApply?: (context: CalculationContext) => boolean;
  /** While it applies, new effects that match any of these are refused. */
  readonly immunities?: readonly Immunity[];
  /** Of several shields, the one that expires first absorbs first. */
  readonly absorb?: Absorb;
  /** On application, removes the target's other effects that match any of these. */
  readonly removeEffects?: readonly EffectQuery[];
  /** Applied to the same target, with the same level and source. `removed` is for a removal before its time. */
  readonly followOn?: Readonly<Partial<Record<'applied' | 'expired' | 'removed', readonly EffectDefinition[]>>>;
  readonly stacking?: Stacking;
  /** Tags under `GameplayCue`. */
  readonly cues?: readonly TagName[];
  /** With `all`, every client that sees the target is sent this lasting effect, whatever the ASC's `replication`. */
  readonly replication?: 'all';
}

/** A result of `defineEffect`. */
export interface EffectDefinition {
  readonly kind: 'effect';
  readonly id: string;
  /** A frozen copy of what it was given. */
  readonly meta?: Meta;
  readonly tags: readonly TagName[];
}

/** The particulars of one application. */
export interface EffectOptions {
  /** The ASC that causes it. */
  readonly source?: Asc;
  /** Default 1, or the level of the ability that applies it. */
  readonly level?: number;
  readonly setByCaller?: Readonly<Record<string, number>>;
  /** For hooks, events and cues. Follow-on effects have it too. */
  readonly data?: EffectData;
  /** How many stacks it gives, up to the limit. The effect needs `stacking`. Default 1. */
  readonly stacks?: number;
  /** Added to the effect's own tags. */
  readonly tags?: readonly TagName[];
  /** Added to the tags that a lasting effect grants. */
  readonly grantedTags?: readonly TagName[];
  /** Passed to its cues: `location`, `normal`, or anything else of the game's. */
  readonly cueParameters?: Readonly<Record<string, Json>>;
  /** Skips the modifiers and executions that need an attribute which the target lacks. Default false: that is an error. */
  readonly skipMissingAttributes?: boolean;
}

/** The grant that an effect spec came from: the ids of the ability and of its ASC, and the handle of its spec. */
export interface EffectOrigin {
  readonly ability: string;
  readonly owner: string;
  readonly handle: number;
}

/** An effect made now to be applied later. It is JSON, and outlives its ability and its source. */
export interface EffectSpec extends Omit<EffectOptions, 'source'> {
  /** The definition's id. */
  readonly effect: string;
  readonly level: number;
  /** The source's id. */
  readonly source?: string;
  /** The source's tags when the spec was made. */
  readonly sourceTags: readonly TagName[];
  /** Its caster's tags just before the commit. Present only in a world with a formula that reads `cast`. */
  readonly castTags?: readonly TagName[];
  /** The source's captured attributes when the spec was made, each as base and current. */
  readonly captured: Readonly<Record<string, readonly [base: number, current: number]>>;
  /** Present if an ability made it. */
  readonly origin?: EffectOrigin;
}

/** Effects that are applied together, as one spell. */
export type Spell = readonly (EffectDefinition | EffectSpec)[];

/** Why an effect was not applied. */
export type EffectRefusal =
  | 'destroyed'
  | 'network'
  | 'immune'
  | 'requirements'
  | 'chance'
  | 'custom'
  | 'duration'
  | 'stackLimit'
  | 'ended'
  | 'runaway';

/** The outcome of applying an effect. An instant effect is never stored, so its handle is 0. */
export type EffectResult =
  | {
      readonly ok: true;
      readonly handle: number;
      readonly reason?: undefined;
      /** How far each attribute that it executed on really moved, after shields and clamps. This field is not enumerable. */
      readonly changes?: Readonly<Record<string, number>>;
      /** What shields took, by attribute, if they took anything. */
      readonly absorbed?: Readonly<Record<string, number>>;
      /** Its data, with what its executions added. */
      readonly data?: EffectData;
    }
  | {
      readonly ok: false;
      readonly reason: EffectRefusal;
      readonly handle?: undefined;
      readonly changes?: undefined;
      readonly absorbed?: undefined;
      readonly data?: undefined;
    };

/** A lasting effect on an ASC, at one moment. Times are milliseconds, and Infinity for an infinite effect. */
export interface EffectInfo {
  readonly handle: number;
  readonly effect: EffectDefinition;
  readonly source: Asc | undefined;
  readonly level: number;
  readonly stacks: number;
  readonly duration: number;
  readonly remaining: number;
  readonly endsAt: number;
  readonly inhibited: boolean;
  readonly grantedTags: readonly TagName[];
}

/** What can be changed on a running effect. */
export interface EffectChanges {
  readonly level?: number;
  /** Merged into the values that it has. */
  readonly setByCaller?: Readonly<Record<string, number>>;
  /** Milliseconds from now. With 0 or less it expires at once. */
  readonly remaining?: number;
}
