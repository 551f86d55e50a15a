import type { AnyActorRef, StateValue } from 'xstate';
import type { Json } from '../validation/json.js';
import type { AttributeName, TagName } from '../validation/register.js';
import type { Asc } from './asc-types.js';
import type { CueParameters } from './cue-types.js';
import type { AbilityDefinition, ActivationGroup } from './definition-types.js';
import type { EffectDefinition, EffectOptions, EffectResult, EffectSpec, Spell } from './effect-types.js';
import type { TargetData } from './target-data.js';

/** A game's name or number for a button. */
export type InputId = string | number;

/** A spec's handle, or a definition, which stands for the first spec that has it. */
export type AbilityRef = number | AbilityDefinition;

/** The particulars of one grant. */
export interface GrantOptions {
  /** Default 1. */
  readonly level?: number;
  readonly inputId?: InputId;
  /** Input tags are matched against these. */
  readonly dynamicTags?: readonly TagName[];
  /** Whatever granted it: a weapon, say. */
  readonly sourceObject?: unknown;
  /** Given to every effect that the ability makes, its cost and cooldown too. */
  readonly setByCaller?: Readonly<Record<string, number>>;
}

/** One grant of an ability, at one moment. */
export interface AbilitySpec {
  readonly handle: number;
  readonly ability: AbilityDefinition;
  readonly level: number;
  readonly inputId: InputId | undefined;
  readonly dynamicTags: readonly TagName[];
  readonly sourceObject: unknown;
  readonly setByCaller: Readonly<Record<string, number>>;
  /** The handle of the effect that granted it. */
  readonly grantedBy: number | undefined;
  readonly activeCount: number;
  readonly inputPressed: boolean;
  /** Whether it is on its way out: at once, or with `removeAfterActivation` when it has run. */
  readonly pendingRemoval: boolean;
  /** Whether it stays only until its running activations end, as after `setRemoveAbilityOnEnd`. */
  readonly removeAfterActivation: boolean;
}

/** What is sent with a gameplay event. */
export interface EventPayload {
  /** An ASC or its id. */
  readonly instigator?: Asc | string;
  readonly target?: Asc | string;
  /** Default: the instigator's tags at this moment. */
  readonly instigatorTags?: readonly TagName[];
  /** Default: the target's tags at this moment. */
  readonly targetTags?: readonly TagName[];
  readonly magnitude?: number;
  readonly targetData?: TargetData;
  /** The game's own. It must be JSON to be saved or sent. */
  readonly data?: unknown;
}

/** A gameplay event as abilities and listeners get it. `tag` is absent when a payload was passed to an activation. */
export interface GameplayEvent extends EventPayload {
  readonly tag?: TagName;
  readonly instigator?: Asc;
  readonly target?: Asc;
}

/** Why an ability did not start. */
export type ActivationRefusal =
  | 'invalidHandle'
  | 'pendingRemoval'
  | 'noAvatar'
  | 'network'
  | 'eventRefused'
  | 'inhibited'
  | 'cooldown'
  | 'cost'
  | 'tagsBlocked'
  | 'tagsMissing'
  | 'inputBlocked'
  | 'custom'
  | 'activationGroup'
  | 'alreadyActive'
  | 'destroyed'
  | 'runaway';

/** A refusal, with the definition's first matching failure message and animation. */
export interface ActivationFailure {
  readonly reason: ActivationRefusal;
  readonly tags: readonly TagName[];
  readonly message?: string;
  readonly animation?: string;
}

/** The verdict on an activation. `remote` means that the other side of the network was asked to start it. */
export type ActivationResult =
  | {
      readonly ok: true;
      readonly remote?: true;
      readonly reason?: undefined;
      readonly tags?: undefined;
      readonly message?: undefined;
      readonly animation?: undefined;
    }
  | ({ readonly ok: false; readonly remote?: undefined } & ActivationFailure);

/** The options of `tryActivateAbility`. */
export interface ActivationOptions {
  /** Becomes `ability.event`. */
  readonly payload?: EventPayload & { readonly tag?: TagName };
  /** Called once, when this activation ends. It is not saved. */
  readonly onEnded?: (ending: { readonly cancelled: boolean; readonly output: unknown }) => void;
  /** Whether it may be forwarded to the other side of the network. Default true. */
  readonly allowRemoteActivation?: boolean;
}

/** The options of `pressInput` and `pressInputTag`. */
export interface PressOptions {
  /**
   * How long a press that is refused for now may wait, in milliseconds. It fires at the moment that it can, or else emits
   * `ability.failed` when the time is up. A newer buffered press replaces it. Default 0.
   */
  readonly buffer?: number;
}

/** One share of a tag's count, or of a block. */
export interface TagHolder {
  /** The tag as it is held. */
  readonly tag: TagName;
  readonly kind: 'effect' | 'ability' | 'loose' | 'server';
  /** The effect's or the ability's id. */
  readonly id?: string;
  readonly handle?: number;
  readonly count: number;
}

/** One failing check, with its numbers and culprits. */
export interface FailedCheck extends Pick<ActivationFailure, 'reason' | 'tags'> {
  /** One sentence for a developer. */
  readonly explanation: string;
  /** Milliseconds until a cooldown ends or a charge is back. */
  readonly remaining?: number;
  /** How much of each attribute is lacking. */
  readonly shortfalls?: readonly { readonly attribute: AttributeName; readonly short: number }[];
  /** What holds the tags or the blocks at fault. */
  readonly holders?: readonly TagHolder[];
}

/** One activation of an ability: `context.ability` in a chart. Once it has ended, its commands do nothing. */
export interface Ability<ValueName extends string = string> {
  /** The instance. A `nonInstanced` ability has none. */
  readonly actor: AnyActorRef | undefined;
  readonly asc: Asc;
  readonly spec: AbilitySpec;
  readonly level: number;
  /** The payload that it was activated with. */
  readonly event: GameplayEvent | undefined;
  /** False from the moment that an end or a cancel is asked for. */
  readonly isActive: boolean;
  /** Whether a cancel would end it now. See `setCanBeCancelled`. */
  readonly canBeCancelled: boolean;
  /** Whether it is active and holds its `blockAbilitiesWithTags`. See `setShouldBlockOtherAbilities`. */
  readonly isBlockingOtherAbilities: boolean;
  /** Like a snapshot's `matches`, in terms of the ability's own chart. */
  matches(value: StateValue): boolean;
  /** One of its `values`, worked out now. Throws for an unknown name, and for a value that reads the target if none is given. */
  value(name: ValueName, target?: Asc): number;
  /** Checks cooldown and cost, then applies both. On false nothing has changed. */
  commit(): boolean;
  /** Checks and pays the cost alone, as a beam does on each pulse. */
  commitCost(): boolean;
  /** Checks and starts the cooldown alone. */
  commitCooldown(): boolean;
  /** Whether `commit` would succeed now. It changes nothing. */
  canCommit(): boolean;
  /** Whether `commitCost` would succeed now. */
  canCommitCost(): boolean;
  /** Ends it, on the other side of the network too. */
  end(): void;
  /** Ends it on this side alone. */
  endLocally(): void;
  /** Ends it as cancelled, unless it cannot be cancelled. */
  cancel(): void;
  /** While false, cancels do nothing. An error, a failed commit action or a removal still ends it. */
  setCanBeCancelled(cancellable: boolean): void;
  /** Withdraws or restores its `blockAbilitiesWithTags`. */
  setShouldBlockOtherAbilities(block: boolean): void;
  /** False if the group is blocked, or is replaceable while this cannot be cancelled. */
  changeActivationGroup(group: ActivationGroup): boolean;
  /** A value for `asc.getCameraMode()`, until this ends or passes undefined. */
  setCameraMode(mode: Json | undefined): void;
  /** Applies a list as one spell, with a result for each part. */
  applyEffectToOwner(spell: Spell, options?: EffectOptions & { readonly untilEnd?: boolean }): EffectResult[];
  /** With `untilEnd`, a lasting effect is removed when the ability ends. */
  applyEffectToOwner(
    effect: EffectDefinition | EffectSpec,
    options?: EffectOptions & { readonly untilEnd?: boolean },
  ): EffectResult;
  /** Applies a list as one spell. For each ASC that is named and still exists, there is a result for each part. */
  applyEffectToTarget(spell: Spell, target: TargetData | Asc | undefined, options?: EffectOptions): EffectResult[][];
  /** One result for each ASC that is named and still exists. */
  applyEffectToTarget(
    effect: EffectDefinition | EffectSpec,
    target: TargetData | Asc | undefined,
    options?: EffectOptions,
  ): EffectResult[];
  /** JSON that outlives the ability, for a projectile to carry. */
  makeEffectSpec(effect: EffectDefinition, options?: EffectOptions): EffectSpec;
  /** Plays a one-off cue on its ASC. */
  executeCue(tag: TagName, parameters?: CueParameters): void;
  /** The cue goes when the ability ends, unless `untilEnd` is false. */
  addCue(tag: TagName, parameters?: CueParameters, options?: { readonly untilEnd?: boolean }): void;
  /** Removes the cues with this very tag that no effect holds. */
  removeCue(tag: TagName): void;
  /** Acts at once on every task of that name, newest first. */
  confirmTaskByInstanceName(name: string, endTask?: boolean): void;
  /** Acts at the start of the next tick. */
  cancelTaskByInstanceName(name: string): void;
  /** Acts at the start of the next tick. */
  endTaskByInstanceName(name: string): void;
}
