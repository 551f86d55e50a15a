import type { AnyStateMachine } from 'xstate';
import type { AttributeName, Meta, TagName } from '../validation/register.js';
import type { Ability, AbilitySpec, GameplayEvent, InputId } from './ability-types.js';
import type { Asc } from './asc-types.js';
import type { AttributeSet } from './attribute-types.js';
import type { EffectDefinition, Magnitude } from './effect-types.js';

/** How an ability shares its ASC with others. `independent` ignores groups. */
export type ActivationGroup = 'independent' | 'exclusiveReplaceable' | 'exclusiveBlocking';

/** What a hook is told when there is no running ability to give it. */
export interface AbilityHookContext {
  readonly asc: Asc;
  readonly spec: AbilitySpec;
  readonly level: number;
  /** The event that is trying to activate it, or that did. */
  readonly event: GameplayEvent | undefined;
}

/** A cost that is not an attribute: ammunition, an item. */
export interface AdditionalCost {
  /** Whether it can be paid. It must change nothing. */
  readonly check: (context: AbilityHookContext) => boolean;
  /** Runs on the authority, at commit. */
  readonly pay: (context: AbilityHookContext) => void;
  /** Added to the refusal's tags. */
  readonly failureTag?: TagName;
  /** Pay only if the activation's latest target data names an ASC. Default false. */
  readonly onlyOnHit?: boolean;
}

/** What starts an ability by itself. `ownedTagPresent` also cancels it when the tag goes. */
export interface Trigger {
  readonly tag: TagName;
  /** Default `gameplayEvent`. */
  readonly source?: 'gameplayEvent' | 'ownedTagAdded' | 'ownedTagPresent';
}

/** A lasting effect that grants tags, or a time in milliseconds, which may be a `formula`. Without tags, a time is the ability's own. */
export type Cooldown =
  | EffectDefinition
  | number
  | Extract<Magnitude, { calculate: unknown }>
  | { readonly duration: Magnitude; readonly tags?: readonly TagName[] };

/** The argument of `defineAbility`. Times are milliseconds. */
export interface AbilityConfig {
  readonly id: string;
  /** Any JSON, for the game's interface. No rule reads it. `describeAbility` fills in its `description`. */
  readonly meta?: Meta;
  /** Named numbers, for `ability.value(name)`, for the chart's delays and for `describeAbility`. */
  readonly values?: Readonly<Record<string, Magnitude>>;
  /** Describe the ability, for blocking, cancelling and queries. They are not given to its ASC. */
  readonly tags?: readonly TagName[];
  /** The body as a chart, which runs until a top-level final state, an end or a cancel. */
  readonly machine?: AnyStateMachine;
  /** The body as a synchronous function. The ability ends when it returns. With neither body it commits and stays active. */
  readonly activate?: (ability: Ability) => void;
  /** An instant effect, or amounts to take from attributes: `{ mana: 20 }`. An amount that works out below 0 is 0. */
  readonly cost?: EffectDefinition | Readonly<Partial<Record<AttributeName, Magnitude>>>;
  /** Abilities that share a cooldown tag share the cooldown. A list starts them all, such as its own and a global one. */
  readonly cooldown?: Cooldown | readonly Cooldown[];
  /** With `end`, a committed ability's cooldown starts when it ends or is cancelled. Default `commit`. */
  readonly cooldownStarts?: 'commit' | 'end';
  /** Uses that come back one at a time. One is spent with each payment of the cost. A `max` that is worked out is rounded down. */
  readonly charges?: { readonly max: Magnitude; readonly recharge: Magnitude };
  /** Checked after `cost`, in order. */
  readonly additionalCosts?: readonly AdditionalCost[];
  /** Default `perActor`. */
  readonly instancing?: 'perActor' | 'perExecution' | 'nonInstanced';
  /** For `perActor`: a second activation ends the first instead of being refused. */
  readonly retrigger?: boolean;
  /** For `perActor`: the chart keeps its context and history from one activation to the next. */
  readonly keepContext?: boolean;
  /** With `keepContext`: the server's context, which must be JSON, replaces the controlling client's between activations. */
  readonly replicateContext?: boolean;
  /** Held by the ASC while the ability is active. */
  readonly activationOwnedTags?: readonly TagName[];
  /** The ASC must have all of these. */
  readonly activationRequiredTags?: readonly TagName[];
  /** The ASC must have none of these. */
  readonly activationBlockedTags?: readonly TagName[];
  /** Like the two above, for an event that has an instigator or a target. */
  readonly sourceRequiredTags?: readonly TagName[];
  readonly sourceBlockedTags?: readonly TagName[];
  readonly targetRequiredTags?: readonly TagName[];
  readonly targetBlockedTags?: readonly TagName[];
  /** Abilities that cannot start while this one is active. */
  readonly blockAbilitiesWithTags?: readonly TagName[];
  /** Abilities that are cancelled when this one starts. */
  readonly cancelAbilitiesWithTags?: readonly TagName[];
  /** What starts it by itself. */
  readonly triggers?: readonly Trigger[];
  /** Lets it start while user activation is inhibited. */
  readonly ignoreInhibition?: boolean;
  /** Default `onInputTriggered`. `onSpawn` is tried at the grant and for each new avatar. */
  readonly activationPolicy?: 'onInputTriggered' | 'whileInputActive' | 'onSpawn';
  /** Default `independent`. */
  readonly activationGroup?: ActivationGroup;
  /** Default `localPredicted`, or `serverInitiated` with triggers. */
  readonly netExecution?: 'localPredicted' | 'localOnly' | 'serverInitiated' | 'serverOnly';
  /** Default `clientOrServer`, or `serverOnly` with triggers and no local `netExecution`. */
  readonly netSecurity?: 'clientOrServer' | 'serverOnlyExecution' | 'serverOnlyTermination' | 'serverOnly';
  /** A message for the player, by failure tag. A refusal carries the first entry that matches, so list specific tags first. */
  readonly failureMessages?: Readonly<Partial<Record<TagName, string>>>;
  /** An animation's name, by failure tag. */
  readonly failureAnimations?: Readonly<Partial<Record<TagName, string>>>;
  /** Reports to the world's `onWarning` who cancelled it. */
  readonly logCancellation?: boolean;
  /** The game's own check. It must change nothing. */
  readonly canActivate?: (context: AbilityHookContext & { addFailureTag(tag: TagName): void }) => boolean;
  /** Whether an event may activate it. It must change nothing. */
  readonly shouldRespondToEvent?: (event: GameplayEvent, context: AbilityHookContext) => boolean;
  /** It has been granted. */
  readonly onGive?: (context: AbilityHookContext) => void;
  /** Its spec is being removed, and its instances have ended. */
  readonly onRemove?: (context: AbilityHookContext) => void;
  /** The ASC has a new avatar. */
  readonly onAvatarSet?: (context: AbilityHookContext) => void;
  /** A whole `commit` has succeeded. */
  readonly onCommit?: (ability: Ability) => void;
  /** Its input was pressed again while it is active. */
  readonly onInputPressed?: (ability: Ability) => void;
  /** Its input was released while it is active. */
  readonly onInputReleased?: (ability: Ability) => void;
  /** Runs after the chart's exit actions, with tags and tasks still in place. */
  readonly onEnd?: (cancelled: boolean, ability: Ability) => void;
}

/** A result of `defineAbility`. */
export interface AbilityDefinition {
  readonly kind: 'ability';
  readonly id: string;
  /** A frozen copy of what it was given. */
  readonly meta?: Meta;
  readonly tags: readonly TagName[];
}

/** The argument of `defineAbilitySet`: things that are granted and revoked together. */
export interface AbilitySetConfig {
  readonly id: string;
  readonly attributes?: readonly AttributeSet[];
  readonly abilities?: readonly {
    readonly ability: AbilityDefinition;
    readonly level?: number;
    readonly inputId?: InputId;
    readonly inputTag?: TagName;
  }[];
  readonly effects?: readonly { readonly effect: EffectDefinition; readonly level?: number }[];
}

/** A result of `defineAbilitySet`. */
export interface AbilitySet {
  readonly kind: 'abilitySet';
  readonly id: string;
}

/** A row that adds to the rules of every ability that has its tag. */
export interface TagRelationship extends Pick<
  AbilityConfig,
  'blockAbilitiesWithTags' | 'cancelAbilitiesWithTags' | 'activationRequiredTags' | 'activationBlockedTags'
> {
  readonly tag: TagName;
}

/** A row that keeps a lasting effect at a level equal to the count of `tag`, less that of `opposingTag`. */
export interface TagResponse {
  readonly tag: TagName;
  readonly effect: EffectDefinition;
  readonly opposingTag?: TagName;
  /** Held instead while the opposing count is the greater. */
  readonly opposingEffect?: EffectDefinition;
}
