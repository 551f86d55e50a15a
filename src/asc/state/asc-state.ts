import type { AnyActorRef } from 'xstate';
import type { InputId } from '../../api/ability-types.js';
import type { AscEvent, MontageOutcome } from '../../api/asc-events.js';
import type { Asc } from '../../api/asc-types.js';
import type { TagRelationship, Trigger } from '../../api/definition-types.js';
import type { ActiveEffect } from '../../effects/active-effect.js';
import type { AttributeSetRules } from '../../effects/attributes/define-attributes.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { EffectHost } from '../../effects/effect-host.js';
import { reviewConditions } from '../../effects/switch-effect.js';
import type { Emitter } from '../../kernel/emitter.js';
import { nothing } from '../../kernel/lists.js';
import type { TagCount } from '../../tags/tag-counts.js';
import type { Tag } from '../../tags/tag-table.js';
import type { AscActor } from '../asc-actor.js';
import { grantFromEffect, revokeFromEffect } from '../grants/effect-grants.js';
import { respondToTag } from '../grants/tag-responses.js';
import { fireTagTriggers } from '../grants/triggers.js';
import type { Activation } from './activation.js';
import { countBlocks } from './blocks.js';
import type { PlayingMontage } from './montage.js';
import type { AscWorld } from './ports.js';
import type { Spec } from './spec.js';

/** What one grant of an ability set gave. */
export interface SetGrant {
  readonly attributes: readonly AttributeSetRules[];
  readonly specs: number[];
  readonly effects: number[];
}

/** All of an ASC's state. The rules that work on it are in the files around this one. */
export class AscState extends EffectHost {
  declare readonly world: AscWorld;
  declare readonly events: Emitter<AscEvent> & EffectHost['events'];
  api!: Asc;
  driver!: AscActor;
  /** Its place among the world's ASCs, by age. */
  serial = 0;
  owner: unknown = null;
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
  /** Counts grants, which can loop through `pendingChanges` with a new spec each time. */
  granting: { label: string; repeats: number; round: number } | undefined = undefined;
  /** Those that are marked active, oldest first. */
  readonly activations = new Set<Activation>();
  /** While a body is being started, the bodies that wait for their turn. */
  startingBody = false;
  waitingBodies: Activation[] | undefined = undefined;

  blocks: Map<Tag, number> | undefined = undefined;
  /** The share of `blocks` that was asked for directly. */
  directBlocks: Map<Tag, number> | undefined = undefined;
  blockedInputs: Map<InputId, number> | undefined = undefined;
  inhibited = false;
  triggers: Map<Tag, readonly TriggerEntry[]> | undefined = undefined;
  relationships: readonly TagRelationship[] = nothing;
  responses: readonly ResponseRow[] = nothing;
  setGrants: Map<number, SetGrant> | undefined = undefined;
  boundInputs: { readonly confirm?: InputId; readonly cancel?: InputId } | undefined = undefined;
  inputTags: InputTags | undefined = undefined;
  montage: PlayingMontage | undefined = undefined;
  lastMontageOutcome: MontageOutcome = 'completed';
  /** On a client, the tag counts that the server has sent. */
  serverTags: Map<Tag, number> | undefined = undefined;

  /** Whether the clean-up that follows `destroyed` has run. */
  dismantled = false;

  /** Whether its own XState system was given an inspector. It is kept here so that a command need not reach the actor. */
  inspectedAlone = false;

  version = 0;
  subscribers: readonly (() => void)[] = nothing;
  /** Whether subscribers have yet to hear of a change. */
  unsettled = false;

  get actor(): AnyActorRef {
    return this.driver.actor;
  }

  tagChanged(entry: TagCount, before: number): void {
    if (this.destroyed) return;
    const present = entry.total > 0;
    if (present !== before > 0) {
      reviewConditions(this);
      if (this.triggers) fireTagTriggers(this, entry.tag, present);
    }
    if (this.responses.length > 0) respondToTag(this, entry.tag);
  }

  blockAbilities(tags: readonly Tag[], delta: number): void {
    countBlocks(this, tags, delta);
  }

  effectSwitchedOn(rules: EffectRules, effect: ActiveEffect | undefined): void {
    grantFromEffect(this, rules, effect);
  }

  effectSwitchedOff(effect: ActiveEffect): void {
    revokeFromEffect(this, effect);
  }
}

/** The input tags that are held, and those that were pressed or released since the last tick. */
export interface InputTags {
  readonly held: Set<Tag>;
  readonly pressed: Set<Tag>;
  readonly released: Set<Tag>;
}

export function forgetInputTags(asc: AscState): void {
  asc.inputTags = undefined;
  asc.world.inputRequests.delete(asc);
}

export interface TriggerEntry {
  readonly spec: Spec;
  readonly source: NonNullable<Trigger['source']>;
}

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
