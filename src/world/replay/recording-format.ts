// The recording format, which docs/saving.md describes. Times are whole microseconds.
import type { Value, WorldRecord } from '../save/save-format.js';

export const RECORDING_FORMAT = 'xstate-abilities/recording';
export const RECORDING_VERSION = 2;

/** What `world.spatial` was asked, as a hash, and what it answered. Without a second item it answered undefined. */
export type Answer = readonly [question: number, answer?: Value];

export interface CallRecord {
  readonly at: number;
  /** An ASC, an activation or an actor. Absent for the world. */
  readonly on?: Value;
  readonly name: string;
  /** By position, without those that were undefined. */
  readonly args?: Readonly<Record<string, Value>>;
  readonly answers?: readonly Answer[];
  /** Of the whole world, after the call. */
  checksum: number;
}

export interface RecordingRecord {
  readonly format: typeof RECORDING_FORMAT;
  readonly version: number;
  readonly start: WorldRecord;
  readonly calls: readonly CallRecord[];
  readonly endsAt: number;
}
