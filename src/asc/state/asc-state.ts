import type { AnyActorRef } from 'xstate';
import type { InputId } from '../../api/ability-types.js';
import type { AscEvent, MontageOutcome } from '../../api/asc-events.js';
import type { Asc, Team } from '../../api/asc-types.js';
import type { TagRelationship, Trigger } from '../../api/definition-types.js';
import type { AttributeSetRules } from '../../effects/attributes/define-attributes.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { EffectHost } from '../../effects/effect-host.js';
import type { Timer } from '../../kernel/timer.js';
import { FREE_REPEATS, type Lineage } from '../../kernel/cascade.js';
import type { Emitter } from '../../kernel/emitter.js';
import { nothing } from '../../kernel/lists.js';
import { ascLifecycle } from '../../machines/asc-lifecycle.js';
import { tagNames, type Tag } from '../../tags/tag-table.js';
import type { Activation } from './activation.js';
import type { Hold } from './holds.js';
import type { PlayingMontage } from './montage.js';
import type { AscDriver, AscWorld } from './ports.js';
import type { Spec } from './spec.js';

/** What one grant of an ability set gave. */
export interface SetGrant {
  readonly attributes: readonly AttributeSetRules[];
  readonly specs: number[];
  readonly effects: number[];
}

/** All of an ASC's state. The rules that work on it are in the other folders of `asc`. */
export class AscState extends EffectHost {
  declare readonly world: AscWorld;
  declare readonly events: Emitter<AscEvent> & EffectHost['events'];
  api!: Asc;
  driver!: AscDriver;
  state = ascLifecycle.initial;
  /** Its place among the world's ASCs, by age. */
  serial = 0;
  owner: unknown = null;
  team: Team | undefined = undefined;
  replication: 'full' | 'mixed' | 'minimal' = 'mixed';
  /** Who decides for it: this side, a client (on a server), or someone else (on a client). */
  control: 'local' | 'remote' | 'simulated' = 'local';

  /** The granted specs, oldest first. Replaced, never changed in place. */
  specs: readonly Spec[] = nothing;
  /** Those, and the pending ones. */
  readonly specsByHandle = new Map<number, Spec>();
  /** While above 0, changes to the list wait in `pendingChanges`. */
  locks = 0;
  pendingChanges: (() => void)[] | undefined = undefined;
  /** An ASC that a loop has made has no free repeats in that round, or a loop through new ASCs would never be counted. */
  repeats = FREE_REPEATS;
  round = 0;
  /** Its running activations, oldest first. One that is ending stays here until its tasks are released. */
  readonly activations = new Set<Activation>();
  /** While a body is being started, the bodies that wait for their turn. */
  startingBody = false;
  waitingBodies: Activation[] | undefined = undefined;

  blocks: Map<Tag, number> | undefined = undefined;
  /** The share of `blocks` that was asked for directly. */
  directBlocks: Map<Tag, number> | undefined = undefined;
  blockedInputs: Map<InputId, number> | undefined = undefined;
  inhibited = false;
  triggers: Map<Tag, Map<Spec, readonly TriggerSource[]>> | undefined = undefined;
  relationships: readonly TagRelationship[] = nothing;
  responses: readonly ResponseRow[] = nothing;
  setGrants: Map<number, SetGrant> | undefined = undefined;
  /** What tasks hold on it, its own abilities' or another's. */
  holds: Set<Hold> | undefined = undefined;
  boundInputs: { readonly confirm?: InputId; readonly cancel?: InputId } | undefined = undefined;
  inputTags: InputTags | undefined = undefined;
  bufferedPress: BufferedPress | undefined = undefined;
  montage: PlayingMontage | undefined = undefined;
  lastMontageOutcome: MontageOutcome = 'completed';
  /** On a client, the tag counts that the server has sent. */
  serverTags: Map<Tag, number> | undefined = undefined;

  /** Whether its actor may have a subscriber or an inspector of its own. It is kept here so that a change need not reach the actor. */
  observed = false;

  version = 0;
  subscribers: Set<() => void> | undefined = undefined;
  /** Whether subscribers have yet to hear of a change. */
  unsettled = false;

  get actor(): AnyActorRef {
    return this.driver.actor;
  }

  /** The tags that an argument names. Throws for a malformed or unlisted one. */
  tagsNamed(names: readonly string[]): Tag[] {
    return this.world.tags.all(tagNames(names, this.label, 'tags'), this.label);
  }

  get destroyed(): boolean {
    return this.state.destroyed;
  }
}

/** The input tags that are held, and those that were pressed or released since the last tick. */
export interface InputTags {
  readonly held: Set<Tag>;
  readonly pressed: Set<Tag>;
  readonly released: Set<Tag>;
  /** How long those of `pressed` that are buffered may wait, in milliseconds. */
  buffers?: Map<Tag, number> | undefined;
}

/** While an ASC has this tag, its input tags are dropped. */
export const INPUT_BLOCKED = 'Gameplay.AbilityInputBlocked';

/** A press that waits until one of its abilities can take it. */
export interface BufferedPress {
  /** By handle. */
  specs: readonly number[];
  /** Whether an input tag made it. */
  readonly byTag: boolean;
  readonly expiry: Timer<AscState>;
  readonly lineage: Lineage | undefined;
}

export function forgetBufferedPress(asc: AscState): void {
  const { world, bufferedPress } = asc;
  if (!bufferedPress) return;
  asc.bufferedPress = undefined;
  world.clock.cancel(bufferedPress.expiry);
  world.bufferedPresses.delete(asc);
  world.pressesToRetry.delete(asc);
  world.touch(asc);
}

export function forgetInputTags(asc: AscState): void {
  asc.inputTags = undefined;
  asc.world.inputRequests.delete(asc);
}

export type TriggerSource = NonNullable<Trigger['source']>;

export interface ResponseRow {
  readonly tag: Tag;
  readonly opposingTag: Tag | undefined;
  readonly effect: EffectRules;
  readonly opposingEffect: EffectRules | undefined;
  /** The handle of the effect that it holds, or 0. */
  handle: number;
  /** Whether it is being brought up to date, further up the stack. */
  busy: boolean;
}
