import type { AnyActorRef, AnyEventObject } from 'xstate';
import type { Ability, ActivationOptions, GameplayEvent } from '../../api/ability-types.js';
import type { ActivationGroup } from '../../api/definition-types.js';
import type { TargetPreview } from '../../api/target-data.js';
import type { LastingCue } from '../../effects/cues.js';
import type { Lineage } from '../../kernel/cascade.js';
import type { Timer } from '../../kernel/timer.js';
import { activationLifecycle } from '../../machines/activation-lifecycle.js';
import type { TagSet } from '../../tags/tag-container.js';
import type { Tag } from '../../tags/tag-table.js';
import type { Json } from '../../validation/json.js';
import type { AbilityRules } from './ability-rules.js';
import type { AscState } from './asc-state.js';
import type { Refusal } from './refusal.js';
import type { EndCauseName } from './end-causes.js';
import type { AscWorld, Body } from './ports.js';
import { noTwin, type Twin } from './side.js';
import type { Spec } from './spec.js';

/** An attempt to activate. */
export interface ActivationRequest {
  /** `automatic` is a trigger, `onSpawn` or a one-off grant. `peer` is the other side of the network. */
  readonly origin: 'call' | 'automatic' | 'peer';
  readonly event?: GameplayEvent | undefined;
  readonly onEnded?: ActivationOptions['onEnded'];
  readonly allowRemoteActivation?: boolean | undefined;
  /** From `giveAbilityAndActivateOnce`, whose spec is already marked for removal. */
  readonly once?: boolean;
}

/** The inputs that a task can wait for. */
export type InputKind = 'press' | 'release' | 'confirm' | 'cancel';

/** A task, as its activation sees it. */
export interface RunningTask {
  readonly actor: AnyActorRef;
  readonly name: string;
  /** Its actor's id, after those of the child charts above it. Its twin has the same. */
  readonly path: string;
  listensTo(kind: InputKind): boolean;
  /** Whether it would act on that input now. */
  accepts(kind: InputKind): boolean;
  hear(kind: InputKind): void;
  /** Returns whether it took the data that its twin sent. */
  receive(data: Json): boolean;
  confirm(endTask: boolean): void;
  cancel(): void;
  end(): void;
  tick(ms: number): void;
  /** Its ability's level has changed, from `before`. */
  levelChanged(before: number): void;
  preview(): (TargetPreview & { readonly targeter: string; readonly params: unknown }) | undefined;
}

/** An `after`, or a delayed `raise` or `sendTo`. */
export interface ChartTimer {
  readonly activation: Activation;
  readonly source: AnyActorRef;
  readonly target: AnyActorRef;
  readonly event: AnyEventObject;
  readonly id: string | undefined;
  timer: Timer;
}

/** An event on its way to a chart. Without an event, it only says that `source` has stopped. */
export interface Mail {
  readonly event: AnyEventObject | undefined;
  readonly source: AnyActorRef | undefined;
  /** The prediction key that it was sent under. */
  readonly key: number;
  readonly lineage: Lineage | undefined;
}

/** How an activation ends. It is fixed when the end is asked for. */
export interface Ending {
  readonly cause: EndCauseName;
  /** The id of the ability, effect or tag behind the cause, or the check that failed. */
  readonly culprit: string | Refusal | undefined;
  readonly cancelled: boolean;
  /** The prediction key that it was asked for under, or 0. */
  readonly key: number;
  /** Whether its own body brought it to an end that is not a cancel. */
  readonly finished: boolean;
  readonly output?: unknown;
}

/** One run of an ability, and the record of all that it holds. Its clean-up works from this, and not from its chart. */
export class Activation {
  readonly world: AscWorld;
  readonly asc: AscState;
  readonly rules: AbilityRules;
  api!: Ability;
  instance: Body | undefined = undefined;
  state = activationLifecycle.initial;
  /** How it ends, once an end has been asked for. Whether it is still active is a question for `state`. */
  outcome: Ending | undefined = undefined;
  /** The prediction key that it began under, or 0. */
  key: number;
  twin: Twin = noTwin;
  cancellable = true;
  /** Why its latest commit failed, if it did. */
  commitRefusal: Refusal | undefined = undefined;
  /** The activation-owned tags that it has added. */
  ownedTags: readonly Tag[];
  /** The tags that it blocks, and whether the ASC is counting them. */
  blocks: readonly Tag[];
  blocking = true;
  blocksHeld = false;
  group: ActivationGroup;
  triedCommit = false;
  /** Its owner's tags just before it first tried to commit. */
  castTags: TagSet | undefined = undefined;
  /** Whether it has committed with a cooldown that starts at its end. */
  owesCooldown = false;
  /** Whether its ability has been changed by `redefine` since it began. */
  outdated = false;
  /** Puts today's names into a built-in task's input or a value's capture, if `redefine` has renamed any since it began. */
  renameInput: ((input: unknown, world: AscWorld) => unknown) | undefined = undefined;
  /** Whether its latest target data named an ASC. */
  hit = false;
  camera: { readonly mode: Json; readonly order: number } | undefined = undefined;
  /** What goes at its end: effects by handle, and cues. */
  effects: number[] | undefined = undefined;
  cues: LastingCue[] | undefined = undefined;
  /** Oldest first, at any depth of the chart's children. */
  tasks: RunningTask[] = [];
  children: AnyActorRef[] = [];
  timers: ChartTimer[] | undefined = undefined;
  mailbox: Mail[] | undefined = undefined;
  /** A task that has finished while starting. XState reports that later, when its prediction window may have closed. */
  finishedEarly: Pick<Mail, 'source' | 'key'> | undefined = undefined;
  /** How many children have been given an id. */
  spawned = 0;
  namesToEnd: Set<string> | undefined = undefined;
  namesToCancel: Set<string> | undefined = undefined;
  /** The causes that led to its latest step. With `repeats` and `round`, this is how the cascade finds a loop. */
  lineage: Lineage;
  repeats = 0;
  round = 0;

  constructor(
    readonly spec: Spec,
    readonly id: number,
    public event: GameplayEvent | undefined,
    public onEnded: ActivationOptions['onEnded'],
  ) {
    this.asc = spec.asc;
    this.world = spec.asc.world;
    this.rules = spec.rules;
    this.lineage = this.world.cascade.lineage ?? { cause: spec.rules, parent: undefined };
    this.key = this.world.key;
    this.ownedTags = spec.tags.activationOwnedTags;
    this.blocks = spec.tags.blockAbilitiesWithTags;
    this.group = spec.rules.activationGroup;
  }

  get label(): string {
    return this.rules.label;
  }

  /** Whether its commands work: until an end is asked for, and after that only in exit actions and `onEnd`. */
  get acts(): boolean {
    return this.state.acts || (this.instance?.activation === this && this.instance.exiting);
  }

  /** The fields that every event about it has. */
  eventFields(): { ability: AbilityRules; handle: number; instance: Ability } {
    return { ability: this.rules, handle: this.spec.handle, instance: this.api };
  }
}

/** The request behind a call with no options. */
export const plainCall: ActivationRequest = { origin: 'call' };
