// The save format, which docs/saving.md describes. Times are microseconds on the world's clock, whole ones in version 1.
// An optional field is left out when it is empty or false.
import type { AnyMachineSnapshot } from 'xstate';
import type { InputId } from '../../api/ability-types.js';
import type { MontageInfo } from '../../api/asc-events.js';
import type { Team } from '../../api/asc-types.js';
import type { CueParameters } from '../../api/cue-types.js';
import type { ActivationGroup, TagRelationship } from '../../api/definition-types.js';
import type { EffectData, EffectOrigin } from '../../api/effect-types.js';
import type { CapturedValues } from '../../effects/application.js';
import type { Json } from '../../validation/json.js';
import type { EffectOutline } from './outlines.js';

export const SAVE_FORMAT = 'xstate-abilities/save';
export const SAVE_VERSION = 2;

/** JSON in which an object with a `$` field stands for something that is not data. */
export type Value = Json;
export type Deadline = readonly [at: number, order: number];

export interface WorldRecord {
  readonly format: typeof SAVE_FORMAT;
  readonly version: number;
  readonly clock: { readonly now: number; readonly carry: number; readonly orders: number };
  readonly random: readonly [number, number, number, number];
  readonly lastId: number;
  readonly ascs: readonly AscRecord[];
  /** The records of optional features, by the feature's name. */
  readonly features?: Readonly<Record<string, readonly Value[]>>;
  /** The destroyed ASCs that something still refers to. */
  readonly destroyed?: readonly AscBasics[];
  readonly departed?: readonly (readonly [id: string, values: CapturedValues])[];
}

/** What is left of an ASC when it is destroyed. */
export interface AscBasics {
  readonly id: string;
  /** A set with 0 grants stays only because it clamps another. */
  readonly attributeSets: readonly (readonly [id: string, grants: number])[];
  readonly attributes: CapturedValues;
  readonly team?: Team;
  readonly looseTags?: readonly (readonly [tag: string, count: number, replicated: number])[];
}

export interface AscRecord extends AscBasics {
  /** Absent when it is the ASC itself. */
  readonly owner?: Value;
  readonly avatar?: Value;
  readonly replication: 'full' | 'mixed' | 'minimal';
  readonly specs: readonly SpecRecord[];
  readonly activations: readonly ActivationRecord[];
  readonly effects: readonly EffectRecord[];
  readonly cues?: readonly CueRecord[];
  readonly abilitySets?: readonly {
    readonly handle: number;
    readonly attributeSets: readonly string[];
    readonly specs: readonly number[];
    readonly effects: readonly number[];
  }[];
  readonly holds?: readonly HoldRecord[];
  readonly tagRelationships?: readonly TagRelationship[];
  readonly tagResponses?: readonly {
    readonly tag: string;
    readonly effect: string;
    readonly opposingTag?: string;
    readonly opposingEffect?: string;
    readonly handle: number;
  }[];
  readonly blockedTags?: readonly (readonly [tag: string, count: number])[];
  readonly blockedInputs?: readonly (readonly [id: InputId, count: number])[];
  readonly inhibited?: boolean;
  readonly boundInputs?: { readonly confirm?: InputId; readonly cancel?: InputId };
  readonly inputTags?: Readonly<Record<'held' | 'pressed' | 'released', readonly string[]>>;
  /** The milliseconds of buffer of those pressed input tags that have one. */
  readonly inputTagBuffers?: readonly (readonly [tag: string, ms: number])[];
  readonly bufferedPress?: { readonly specs: readonly number[]; readonly byTag?: boolean; readonly ends: Deadline };
  readonly montage?: { readonly id: number; readonly info: MontageInfo };
  readonly readBySpecs?: boolean;
  /** Its tags from all holders, by which a restore knows which a patch has added or taken away. */
  readonly heldTags?: readonly (readonly [tag: string, count: number])[];
}

/** What a task, of this ASC or another, holds on it. */
export interface HoldRecord {
  /** The task's serial number. */
  readonly task: number;
  readonly tags?: readonly string[];
  readonly effects?: readonly number[];
}

/** What an ASC holds and is set up with by tag. */
export type TagSettings = Pick<
  AscRecord,
  'looseTags' | 'blockedTags' | 'inputTags' | 'inputTagBuffers' | 'tagRelationships' | 'tagResponses'
>;

export interface SpecRecord {
  readonly handle: number;
  readonly ability: string;
  readonly level: number;
  readonly inputId?: InputId;
  readonly dynamicTags?: readonly string[];
  readonly sourceObject?: Value;
  readonly setByCaller?: Readonly<Record<string, number>>;
  readonly grantedBy?: number;
  readonly inputPressed?: boolean;
  readonly removeOnEnd?: boolean;
  /** What kept it running, if it was a passive. */
  readonly passive?: string;
  /** What an idle `keepContext` chart remembers. */
  readonly kept?: ChartMemory;
}

export interface EffectRecord {
  readonly handle: number;
  readonly effect: string;
  readonly level: number;
  readonly stacks: number;
  readonly inhibited?: boolean;
  readonly magnitudes?: readonly number[];
  /** Absent in version 1. */
  readonly outline?: EffectOutline;
  readonly time?: { readonly duration: number; readonly fullDuration: number; readonly ends: Deadline };
  /** The next tick is due at `start + (done + 1) × ms`. */
  readonly period?: { readonly ms: number; readonly start: number; readonly done: number; readonly order: number };
  readonly cues?: readonly number[];
  /** An ASC, or the id of one that was gone when the effect was applied. */
  readonly source?: Value;
  readonly sourceTags?: readonly string[];
  /** Only in a world with a formula that reads `cast`. */
  readonly castTags?: readonly string[];
  readonly sourceValues?: CapturedValues;
  readonly lastSourceValues?: CapturedValues;
  readonly targetValues?: CapturedValues;
  /** The attributes that its target lacked, and that it skips. */
  readonly skipped?: readonly string[];
  readonly setByCaller?: Readonly<Record<string, number>>;
  readonly tags?: readonly string[];
  readonly grantedTags?: readonly string[];
  readonly cueParameters?: Readonly<Record<string, Json>>;
  readonly data?: EffectData;
  readonly origin?: EffectOrigin;
  /** What one stack absorbs, and what is left. */
  readonly shield?: { readonly amount: number; readonly left: number };
}

export interface CueRecord {
  readonly id: number;
  readonly tag: string;
  readonly parameters: CueParameters;
  /** Whether it has yet to start, for want of an avatar. */
  readonly waiting?: boolean;
}

export interface ActivationRecord {
  readonly id: number;
  readonly spec: number;
  readonly group: ActivationGroup;
  /** Whether its ability was redefined while it ran. It then has no chart, and is cancelled by a restore. */
  readonly outdated?: boolean;
  readonly event?: Value;
  readonly uncancellable?: boolean;
  readonly blocks?: readonly string[];
  readonly blocksWithdrawn?: boolean;
  readonly triedCommit?: boolean;
  /** Only in a world with a formula that reads `cast`. */
  readonly castTags?: readonly string[];
  readonly owesCooldown?: boolean;
  readonly hit?: boolean;
  readonly camera?: { readonly mode: Json; readonly order: number };
  readonly effects?: readonly number[];
  readonly cues?: readonly number[];
  readonly namesToEnd?: readonly string[];
  readonly namesToCancel?: readonly string[];
  readonly spawned?: number;
  readonly chart?: ChartRecord;
  /** At any depth, oldest first. */
  readonly children?: readonly ChildRecord[];
  readonly timers?: readonly {
    /** The index of the child that set it. Absent for the ability's own chart. */
    readonly source?: number;
    /** Absent when it is the source. */
    readonly target?: Value;
    readonly id?: string;
    readonly event: Value;
    readonly due: Deadline;
  }[];
}

export interface ChartMemory {
  readonly context: Value;
  /** The fields of the context that were undefined, which are not to be taken for new ones. */
  readonly unset?: readonly string[];
  /** For each history state's id, the ids of the states that it remembers. */
  readonly history?: Readonly<Record<string, readonly string[]>>;
}

export interface ChartRecord extends ChartMemory {
  /** Never in a save. A fork takes the state and the history from the snapshot itself. */
  readonly snapshot?: AnyMachineSnapshot | undefined;
  readonly state: Json;
  /** Every `after`, `invoke` and `always` of its states, running or not. Absent in version 1. */
  readonly waits?: readonly string[];
  readonly children?: Value;
}

export interface ChildRecord {
  readonly id: string;
  /** The index of its parent. Absent for the ability's own chart. */
  readonly parent?: number;
  /** Its logic's name in its parent's chart. Absent for a built-in task that was spawned without one. */
  readonly src?: string;
  readonly systemId?: string;
  readonly syncSnapshot?: boolean;
  readonly chart?: ChartRecord;
  readonly task?: TaskRecord;
}

export interface TaskRecord {
  readonly id: string;
  readonly serial: number;
  readonly startedAt: number;
  readonly input: Value;
  readonly state?: Value;
  readonly timers?: readonly { readonly name: string; readonly due: Deadline }[];
}
