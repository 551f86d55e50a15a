import { ascStateOf } from '../../../asc/asc-api.js';
import { toMillis } from '../../../kernel/timer.js';
import { messageOf } from '../../../validation/checks.js';
import { openWorldLike } from '../../../world/create-world.js';
import { anyDefinition } from '../../../world/definitions.js';
import { findOutdatedCast } from '../../../world/replay/keyframes.js';
import type { ReplaySetting } from '../../../world/replay/playback.js';
import type { RecordingRecord } from '../../../world/replay/recording-format.js';
import { RecordingWriter } from '../../../world/replay/recording-writer.js';
import type { ReplayOptions } from '../../../world/replay/replay-types.js';
import type { WorldState } from '../../../world/world-state.js';
import { MAX_RECORDING_BYTES } from '../../protocol/recording.js';
import { BodySampler } from './body-tracks.js';
import { KEYFRAME_MS } from './open-recording.js';
import { warnOfUnlisted } from './unlisted.js';

/** The size is counted before each tick, so the last one needs some room. */
const FULL = 0.9 * MAX_RECORDING_BYTES;

/** A recording that has ended. */
export interface Kept {
  readonly recording: RecordingRecord;
  readonly json: string;
  /** It has the definitions that were in force, which a `redefine` may since have replaced. */
  readonly setting: ReplaySetting;
  readonly warnings: readonly string[];
}

/** The one recorder of an inspector. It outlasts a viewer, so that reloading a served page loses nothing. */
export class LiveRecorder {
  kept: Kept | undefined = undefined;
  private running: { writer: RecordingWriter; bodies: BodySampler; unwatch(): void } | undefined = undefined;

  constructor(
    private readonly world: WorldState,
    private readonly options: ReplayOptions,
  ) {}

  /** It may have ended by itself since it was last asked. */
  get isRecording(): boolean {
    if (this.running?.writer.failure) this.stop();
    return this.running !== undefined;
  }

  /** How to replay in a world like the live one is now. The game's own `spatial` is left out: its `spawn` would act on the live game. */
  setting(): ReplaySetting {
    const { ignoreCosts, ignoreCooldowns } = this.world.options;
    const { definitions = [], ...options } = this.options;
    const original = openWorldLike(this.world, { onWarning() {} });
    for (const each of definitions) original.admit(anyDefinition(each, 'replay', 'definitions'));
    // The game has been told of errors and warnings once already.
    const defaults = { ignoreCosts, ignoreCooldowns, onError() {}, onWarning() {} } as ReplayOptions;
    return { options: { ...defaults, ...options }, original };
  }

  start(): void {
    const { world } = this;
    if (this.isRecording) return;
    const outdated = findOutdatedCast(world);
    if (outdated) throw new Error(`${outdated.label} began before the last redefine. Record when it has ended.`);
    const writer = new RecordingWriter(world, { keyframeInterval: KEYFRAME_MS });
    const sizeOf = sizeCounter(writer.calls, writer.keyframes, [writer.start]);
    const bodies = new BodySampler(world);
    bodies.sampleAll();
    // This runs inside the game's own calls, which no fault of the inspector's may break.
    const stopUnasked = (cause: string): void => {
      try {
        this.stop(cause);
      } catch (error) {
        world.warn(`The inspector's recording is lost: ${messageOf(error)}`);
      }
    };
    const unwatch = world.watch({
      tickEnded: () => bodies.sampleIfDue(),
      ascCreated: (asc) => bodies.sample(asc),
      // The stage compares where it was judged to stand with where it stood at that very moment.
      rewound: (asc) => bodies.sample(ascStateOf(asc)!),
      // Just before a tick, all that came earlier is whole.
      holdsTick: () => {
        if (sizeOf() + bodies.size > FULL) stopUnasked(`it reached the limit of ${MAX_RECORDING_BYTES / 2 ** 20} MB.`);
        return false;
      },
      redefining: () => stopUnasked('the rules were redefined.'),
    });

    this.running = { writer, bodies, unwatch };
  }

  /** `cause` says why, if it was not asked to. */
  stop(cause?: string): void {
    if (!this.running) return;
    const { writer, bodies, unwatch } = this.running;
    this.running = undefined;
    unwatch();
    bodies.sampleAll();
    const { tracks } = bodies;
    const recording = { ...writer.end(), ...(tracks.length > 0 && { bodies: tracks }) };
    const json = JSON.stringify(recording);
    const why = writer.failure ? `the next call could not be recorded. ${messageOf(writer.failure.error)}` : cause;
    const ended = why
      ? [`The recording ended at ${(toMillis(recording.endsAt) / 1000).toFixed(3)} s, because ${why}`]
      : [];
    const warnings = [...ended, ...warnOfUnlisted(this.world, this.options, json)];
    this.kept = { recording, json, setting: this.setting(), warnings };
  }

  close(): void {
    this.running?.unwatch();
    this.running?.writer.end();
    this.running = this.kept = undefined;
  }
}

/** Counts the characters of JSON in lists that only grow. */
function sizeCounter(...lists: (readonly unknown[])[]): () => number {
  const counted = new Map(lists.map((list) => [list, 0]));
  let size = 0;
  return () => {
    for (const [list, from] of counted) {
      for (let at = from; at < list.length; at++) size += JSON.stringify(list[at]).length + 1;
      counted.set(list, list.length);
    }
    return size;
  };
}
