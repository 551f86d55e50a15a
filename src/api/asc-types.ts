import type { ActorRef } from 'xstate';
import type { Subscription } from '../kernel/emitter.js';
import type { TagContainer } from '../tags/tag-container.js';
import type { Json } from '../validation/json.js';
import type { AttributeName, TagName } from '../validation/register.js';
import type {
  Ability,
  AbilityRef,
  AbilitySpec,
  ActivationOptions,
  ActivationResult,
  EventPayload,
  FailedCheck,
  GrantOptions,
  InputId,
  PressOptions,
  TagHolder,
} from './ability-types.js';
import type { AscCommand } from './asc-commands.js';
import type { AscEvent, AscEventOf, MontageInfo } from './asc-events.js';
import type { AscSnapshot } from './asc-snapshot.js';
import type { AttributeExplanation } from './attribute-types.js';
import type { CueParameters } from './cue-types.js';
import type { AbilityDefinition, AbilitySet, TagRelationship } from './definition-types.js';
import type {
  EffectChanges,
  EffectDefinition,
  EffectInfo,
  EffectOptions,
  EffectQuery,
  EffectResult,
  EffectSpec,
  Spell,
} from './effect-types.js';
import type { TargetPreview } from './target-data.js';
import type { World } from './world-types.js';

/** Names a side in a fight. ASCs with the same team are allies. */
export type Team = string | number;

/** An ability system component: the abilities, attributes, tags and effects of one thing in a game. Times are milliseconds. */
export interface Asc {
  readonly id: string;
  readonly world: World;
  /**
   * The parent of its ability instances. It has a new snapshot after each settled change, emits the events of `on`, and
   * takes each command below as an event: `{ type: 'tryActivateAbility', ability: 'fireball' }`.
   */
  readonly actor: ActorRef<AscSnapshot, AscCommand, AscEvent>;
  readonly owner: unknown;
  readonly avatar: unknown;
  /** With none, it is everyone else's enemy. */
  readonly team: Team | undefined;
  readonly destroyed: boolean;
  /** Grows with every change. With `subscribe`, it fits `useSyncExternalStore`. */
  readonly version: number;
  /** Calls the listener once after each settled change, and returns the function that stops that. It needs no binding. */
  readonly subscribe: (listener: () => void) => (() => void) & Subscription;
  /** For `tag.changed`, `tag` keeps to one tag, and `presence` to its appearing and vanishing. */
  on<Type extends AscEvent['type']>(
    type: Type,
    listener: (event: AscEventOf<Type>) => void,
    options?: { readonly tag?: TagName; readonly presence?: boolean },
  ): Subscription;
  /** Changes the owner, the avatar or both. With `avatar: null` nothing activates. */
  initAbilityActorInfo(info: { readonly owner?: unknown; readonly avatar?: unknown }): void;
  /** Joins a team, or with undefined leaves it. On a client it does nothing. */
  setTeam(team?: Team): void;
  /** Ends everything and stops the actor. Safe to call twice, and from any callback. */
  destroy(): void;

  /** Returns the spec's handle, or 0 on a client or a destroyed ASC. */
  giveAbility(ability: AbilityDefinition, options?: GrantOptions): number;
  /** Grants and activates, and removes the spec at the end. Returns its handle, or 0 if it failed at once. */
  giveAbilityAndActivateOnce(
    ability: AbilityDefinition,
    options?: GrantOptions & Pick<ActivationOptions, 'payload'>,
  ): number;
  /** Changes a spec. False if there is none. */
  updateAbility(ability: AbilityRef, changes: GrantOptions): boolean;
  /** Ends its running instances, cancellable or not, and removes the spec. */
  clearAbility(ability: AbilityRef): void;
  /** `clearAbility` for every spec. */
  clearAllAbilities(): void;
  /** `clearAbility` for every spec with this input id. */
  clearAllAbilitiesWithInputId(inputId: InputId): void;
  /** Removes an idle spec now, and an active one when it ends. */
  setRemoveAbilityOnEnd(ability: AbilityRef): void;
  /** Grants all of a set or none of it. Returns a handle for `clearAbilitySet`, or 0 as `giveAbility` does. */
  giveAbilitySet(set: AbilitySet, options?: Pick<GrantOptions, 'sourceObject'>): number;
  clearAbilitySet(handle: number): void;
  /** The granted specs, oldest first. */
  getAbilities(): AbilitySpec[];
  /** `pending` says which unfinished changes count. Default `removals`. */
  getAbility(
    ability: AbilityRef,
    options?: { readonly pending?: 'none' | 'grants' | 'removals' | 'all' },
  ): AbilitySpec | undefined;
  /** The specs whose abilities have all these tags and, unless `checkRequirements` is false, pass their tag requirements. */
  getAbilitiesByTag(tags: readonly TagName[], options?: { readonly checkRequirements?: boolean }): AbilitySpec[];

  /** Runs the checks in order, and starts the ability or reports the first failure. */
  tryActivateAbility(ability: AbilityRef, options?: ActivationOptions): ActivationResult;
  /** Tries every spec that `getAbilitiesByTag` finds. True if any started. */
  tryActivateAbilitiesByTag(
    tags: readonly TagName[],
    options?: Pick<ActivationOptions, 'allowRemoteActivation'>,
  ): boolean;
  /** The same checks, with no side effects. */
  canActivateAbility(ability: AbilityRef, options?: ActivationOptions): boolean;
  /** Every check that fails now. Empty when it can start. */
  explainActivation(ability: AbilityRef, options?: ActivationOptions): FailedCheck[];
  /** A definition cancels every spec that has it. An instance that cannot be cancelled goes on. */
  cancelAbility(ability: AbilityRef): void;
  /** Cancels those with any of `withTags` (default: all) and none of `withoutTags`, sparing `except`. */
  cancelAbilities(filter?: {
    readonly withTags?: readonly TagName[];
    readonly withoutTags?: readonly TagName[];
    readonly except?: Ability;
  }): void;
  /** Ends the spec's oldest running activation, not as cancelled. */
  endAbility(ability: AbilityRef): void;
  /** For a definition, whether any spec with it is running. */
  isActive(ability: AbilityRef): boolean;
  /** The running instances of one ability, or of all, oldest first. A `nonInstanced` ability has none. */
  getAbilityInstances(ability?: AbilityRef): Ability[];
  /** The longest effect that holds one of its cooldown tags. All 0 when there is none. */
  getCooldown(ability: AbilityRef): { readonly remaining: number; readonly duration: number; readonly endsAt: number };
  /** The definition's cooldown tags, whether or not they are held. */
  getCooldownTags(ability: AbilityRef): TagName[];
  /** Lengthens each running cooldown that it has, shared ones too, or shortens them with a negative time. */
  adjustCooldown(ability: AbilityRef, deltaMs: number): void;
  /** Lengthens the running recharge, or shortens it with a negative time. A surplus is taken off the next charge. */
  adjustRecharge(ability: AbilityRef, deltaMs: number): void;
  /** The charges left, and the time until the next is back. All 0 for an ability that has none. */
  getCharges(ability: AbilityRef): { readonly count: number; readonly max: number; readonly remaining: number };

  /** Counted, and never below zero. Blocks stop only new activations. */
  blockAbilitiesWithTags(tags: readonly TagName[]): void;
  /** Takes back only what `blockAbilitiesWithTags` added. */
  unblockAbilitiesWithTags(tags: readonly TagName[]): void;
  /** Whether an ability with these tags would be blocked. */
  areAbilityTagsBlocked(tags: readonly TagName[]): boolean;
  /** The ability tags that are blocked now, by abilities, effects or `blockAbilitiesWithTags`, in order of name. */
  getBlockedAbilityTags(): TagName[];
  /** Blocks, unblocks and then cancels by ability tags, sparing `except`. A wrong tag throws before anything changes. */
  applyAbilityBlockAndCancelTags(changes: {
    readonly block?: readonly TagName[];
    readonly unblock?: readonly TagName[];
    readonly cancel?: readonly TagName[];
    readonly except?: Ability;
  }): void;
  /** Counted, like blocks by tag. */
  blockAbilityByInputId(inputId: InputId): void;
  /** Takes back one block of that id. */
  unblockAbilityByInputId(inputId: InputId): void;
  /** Whether `blockAbilityByInputId` holds this id. */
  isAbilityInputBlocked(inputId: InputId): boolean;
  /** While true, only abilities with `ignoreInhibition` start. */
  setUserAbilityActivationInhibited(inhibited: boolean): void;
  /** What `setUserAbilityActivationInhibited` last set. */
  getUserAbilityActivationInhibited(): boolean;
  /** Replaces the tag relationship table. Running abilities keep the blocks that they began with. */
  setTagRelationships(rows: readonly TagRelationship[]): void;

  /** Tries the abilities that the tag or an ancestor triggers, then tells listeners. Returns how many started. */
  sendGameplayEvent(tag: TagName, payload?: EventPayload): number;
  /** Activates one spec with an event, whatever its triggers. */
  triggerAbilityFromGameplayEvent(ability: AbilityRef, tag: TagName, payload?: EventPayload): ActivationResult;
  /** Whether `sendGameplayEvent` would start anything. It changes nothing. */
  hasActivatableTriggeredAbility(tag: TagName, payload?: EventPayload): boolean;

  /** Tells the active specs with this id, and tries the idle ones. */
  pressInput(inputId: InputId, options?: PressOptions): void;
  /** Tells the active specs with this id. */
  releaseInput(inputId: InputId): void;
  /** Input tags match specs' dynamic tags exactly, and are handled at the start of the next tick. */
  pressInputTag(tag: TagName, options?: PressOptions): void;
  /** Handled in the next tick, after the presses. */
  releaseInputTag(tag: TagName): void;
  /** Reaches every task that waits for a confirm. */
  confirmInput(): void;
  /** Reaches every task that waits for a cancel. */
  cancelInput(): void;
  /** Makes presses of these ids act as `confirmInput` and `cancelInput` whenever a task listens. */
  bindInput(ids: { readonly confirm?: InputId; readonly cancel?: InputId }): void;

  /** Adds a loose tag. With `replicate`, a server sends it to clients. */
  addTag(tag: TagName, options?: { readonly count?: number; readonly replicate?: boolean }): void;
  /** Takes only from what `addTag` gave. */
  removeTag(tag: TagName, options?: { readonly count?: number }): void;
  /** Tags under it count too, unless `exact`. */
  hasTag(tag: TagName, options?: { readonly exact?: boolean }): boolean;
  /** How many grants hold it or, unless `exact`, a tag under it. */
  getTagCount(tag: TagName, options?: { readonly exact?: boolean }): number;
  /** The tags held now. */
  getTags(): TagContainer;
  /** What holds the tag, or tags under it. */
  explainTag(tag: TagName): TagHolder[];

  /** The current value. Throws for an unknown name. */
  getAttribute(attribute: AttributeName): number;
  /** The value before the modifiers of lasting effects. */
  getBaseAttribute(attribute: AttributeName): number;
  /** Every current value, by name. */
  getAttributes(): Record<string, number>;
  /** Clamps and hooks apply. On a client it does nothing. */
  setBaseAttribute(attribute: AttributeName, value: number): void;
  /** The base, each modifier with its effect and source, any clamp, and the result. */
  explainAttribute(attribute: AttributeName): AttributeExplanation;

  /** Applies a list as one spell, with a result for each part. All are worked out and checked before the first lands. */
  applyEffect(spell: Spell, options?: EffectOptions): EffectResult[];
  /** Applies an effect to this ASC. A refusal is returned with its reason. */
  applyEffect(effect: EffectDefinition | EffectSpec, options?: EffectOptions): EffectResult;
  /** A spec with this ASC as its source, to be applied later. */
  makeEffectSpec(effect: EffectDefinition, options?: EffectOptions): EffectSpec;
  /** Removes all stacks, or as many as given. False if there is no such effect. */
  removeEffect(handle: number, options?: { readonly stacks?: number }): boolean;
  /** Returns how many it removed. */
  removeEffects(query: EffectQuery): number;
  /** Changes a running effect. False if there is no such effect. */
  updateEffect(handle: number, changes: EffectChanges): boolean;
  /** A lasting effect as it is now, or undefined once it has gone. */
  getEffect(handle: number): EffectInfo | undefined;
  /** The lasting effects that match, oldest first. */
  getEffects(query?: EffectQuery): EffectInfo[];

  /** Plays a one-off cue. Without an avatar it does nothing. */
  executeCue(tag: TagName, parameters?: CueParameters): void;
  /** Starts a lasting cue, as soon as there is an avatar. */
  addCue(tag: TagName, parameters?: CueParameters): void;
  /** Removes every cue with this very tag that `addCue` added. */
  removeCue(tag: TagName): void;
  /** The montage that is playing. */
  getMontage(): MontageInfo | undefined;
  /** The latest that a running ability has set. */
  getCameraMode(): Json | undefined;
  /** One for each task that is aiming on this side. */
  getTargetPreviews(): (TargetPreview & {
    readonly ability: AbilityDefinition;
    readonly name: string;
    readonly targeter: string;
    readonly params: unknown;
  })[];
}
