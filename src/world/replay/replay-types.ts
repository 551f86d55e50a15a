import type { Asc } from '../../api/asc-types.js';
import type { World } from '../../api/world-types.js';
import type { RestoreOptions } from '../save/restore-types.js';

/** A start state, the calls that came from outside, and checksums: plain JSON. docs/saving.md describes the rest of it. */
export interface Recording {
  readonly format: 'xstate-abilities/recording';
  readonly version: number;
}

/** The options of `record`. */
export interface RecordOptions {
  /** Also saves the world every so many milliseconds, so that a seek starts from the last save before its moment. Default: never. */
  readonly keyframeInterval?: number;
}

/** A result of `record`. */
export interface Recorder {
  /** Ends the recording. Safe to call twice. Throws inside a callback, and if a call had an argument that JSON cannot hold. */
  stop(): Recording;
}

/** The options of `replay`. An avatar, owner or source object that is not supplied gets an empty stand-in. */
export interface ReplayOptions extends RestoreOptions {
  /** Called for each world that the replay makes, to add cue handlers. */
  readonly onWorld?: (world: World) => void;
  /** Called for each ASC of each such world, to add the game's listeners. */
  readonly onAsc?: (asc: Asc) => void;
  /** False ignores the recording's keyframes, so that every call is played, heard by listeners and checked. Default true. */
  readonly keyframes?: boolean;
}

/** The first call after which a replay differed from its recording. */
export interface Divergence {
  /** The world's time when the call was made, in milliseconds. */
  readonly at: number;
  /** The call's place in the recording, from 0. */
  readonly index: number;
  /** The method's name, such as `tick`, or `server` for what a client's message set off. */
  readonly call: string;
  /** The id of the ASC that it was made on, if any. */
  readonly asc: string | undefined;
  /** One sentence for a developer. */
  readonly message: string;
}

/** A result of `replay`. Times are milliseconds on the world's clock. */
export interface Replay {
  /** The world at the moment last sought, or else at the start. Only read it. A seek backwards, or to a keyframe, makes a new one. */
  readonly world: World;
  readonly startsAt: number;
  readonly endsAt: number;
  /** Goes to a moment, with every call made by then. A moment outside the recording counts as its nearer end. */
  seek(ms: number): void;
  /** The first difference in all that has been played, or undefined. To check a whole recording, seek to `endsAt` without keyframes. */
  readonly divergence: Divergence | undefined;
}
