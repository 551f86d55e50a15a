// The recording format, which docs/saving.md describes. Times are whole microseconds.
import type { Deadline, Value, WorldRecord } from '../save/save-format.js';

export const RECORDING_FORMAT = 'xstate-abilities/recording';
export const RECORDING_VERSION = 2;

/** What `world.spatial` or a twin was asked, as a hash, and what it answered. Without a second item it answered undefined. */
export type Answer = readonly [question: number, answer?: Value];

/** A command, or one of a server's actions. */
export interface Invocation {
  /** An ASC, an activation or an actor. Absent for the world. */
  readonly on?: Value;
  readonly name: string;
  /** By position, without those that were undefined. */
  readonly args?: Readonly<Record<string, Value>>;
}

/** One thing that a server did. */
export interface ServerStep extends Invocation {
  /** The hook that it answered, and which of that name in the call, such as `deliver 2`. Absent after the call's own work. */
  readonly hook?: string;
  /** Set for a command from the game's `onClose` or `isRelevant`. Otherwise `name` is one of `serverActions`. */
  readonly command?: true;
}

/** The name of a call that a server made of its own accord, and that has nothing but its steps. */
export const SERVER_CALL = 'server';

export interface CallRecord extends Invocation {
  readonly at: number;
  answers?: Answer[];
  server?: ServerStep[];
  /** Of the whole world, after the call. */
  checksum: number;
}

/** What a served world has beyond its save. */
export interface ServedRecord {
  /** The ids of the ASCs that clients control. */
  readonly remote: readonly string[];
  /** The ids of the activations that have a twin, and of the projectiles that are judged in the past. */
  readonly twins: readonly number[];
  readonly rewound: readonly number[];
  readonly timers: readonly (readonly [id: number, ...Deadline])[];
}

/** The whole state before one call, from which a replay can go on. */
export interface Keyframe {
  /** That call's index. */
  readonly call: number;
  readonly start: WorldRecord;
  readonly served?: ServedRecord | undefined;
  /** What each ASC and each projectile adds to the running checksum, by id. */
  readonly shares: readonly (readonly [id: string | number, share: number])[];
}

export interface RecordingRecord {
  readonly format: typeof RECORDING_FORMAT;
  readonly version: number;
  readonly start: WorldRecord;
  readonly served?: ServedRecord | undefined;
  readonly calls: readonly CallRecord[];
  readonly keyframes?: readonly Keyframe[];
  /** Where the bodies stood. The inspector writes and reads it. */
  readonly bodies?: unknown;
  readonly endsAt: number;
}
