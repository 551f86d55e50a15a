import type { World } from '../../api/world-types.js';
import { fail } from '../../validation/checks.js';
import { worldStateOf } from '../create-world.js';
import { saveWorld } from '../save/save-world.js';
import { CallEncoder } from './call-encoder.js';
import { Checksum, hashQuestion } from './checksum.js';
import {
  RECORDING_FORMAT,
  RECORDING_VERSION,
  type Answer,
  type CallRecord,
  type RecordingRecord,
} from './recording-format.js';
import type { Recorder } from './replay-types.js';

/** Saves a world, and from then on writes down every call that comes from outside it. Throws where `save` would. */
export function record(world: World): Recorder {
  const state = worldStateOf(world, 'record');
  const encoder = new CallEncoder(state);
  const start = saveWorld(state, 'record', encoder);
  const checksum = new Checksum(state);
  checksum.read();
  const calls: CallRecord[] = [];
  /** The call in progress. */
  let open: { answers?: readonly Answer[] } | undefined;
  let failure: { error: unknown } | undefined;
  let recording: RecordingRecord | undefined;

  /** A fault of the recording must not break the game, so it waits for `stop`. */
  function note(write: () => void): void {
    try {
      if (!failure && !recording) write();
    } catch (error) {
      failure = { error };
    }
  }

  // A call's checksum is read just before the next call, so that an unrecorded change between the two shows as a divergence there.
  function sealLastCall(): void {
    if (calls.length > 0) calls.at(-1)!.checksum = checksum.read();
  }

  const unwatch = state.watch({
    changed: (asc) => checksum.changed.add(asc),
    recordChanged: (feature, changed) => checksum.recordChanged(feature, changed),
    command: (target, name, args) =>
      note(() => {
        sealLastCall();
        calls.push(encoder.call(target, name, args));
        open = name === 'random' ? undefined : calls.at(-1);
      }),
    settled: () => (open = undefined),
    // A replay has one set of definitions, so the recording ends where they change.
    redefining: end,
    // The game moves avatars without calling the world, so each answer of `world.spatial` is recorded for the replay.
    spatialAsked(name, args, ask) {
      if (!open) return ask();
      const question = hashQuestion(state, name, args);
      const answer = ask();
      note(() => {
        const answers = (open!.answers ??= []) as Answer[];
        answers.push(
          answer === undefined
            ? [question]
            : [question, encoder.encode(plain(answer), 'record', 'an answer of world.spatial')],
        );
      });
      return answer;
    },
  });

  function end(): RecordingRecord {
    note(sealLastCall);
    unwatch();
    return (recording ??= {
      format: RECORDING_FORMAT,
      version: RECORDING_VERSION,
      start,
      calls,
      endsAt: state.clock.now,
    });
  }

  return {
    stop() {
      if (state.depth > 0) fail('stop', 'it cannot be called from inside a tick or any other callback of the world.');
      const ended = end();
      if (failure) throw failure.error;
      return ended;
    },
  };
}

/** An engine's vectors are instances of its own classes, and only their coordinates count. */
function plain(answer: unknown): unknown {
  if (Array.isArray(answer)) return answer.map(plain);
  const { x, y, z, asc, point, normal } = (answer ?? {}) as Record<string, unknown>;
  return typeof x === 'number' ? { x, y, z } : point ? { asc, point: plain(point), normal: plain(normal) } : answer;
}
