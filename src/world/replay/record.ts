import type { World } from '../../api/world-types.js';
import { fail, optionsIfPlain, positive, shape } from '../../validation/checks.js';
import { worldStateOf } from '../create-world.js';
import { RecordingWriter } from './recording-writer.js';
import type { Recorder, RecordOptions } from './replay-types.js';

/**
 * Saves a world, and from then on writes down every call that comes from outside it, and on a server all that clients
 * ask for. Throws where `save` would.
 *
 * @example
 * const recorder = record(world, { keyframeInterval: 5000 });
 * world.tick(1000);
 * const json = JSON.stringify(recorder.stop());
 */
export function record(world: World, options: RecordOptions = {}): Recorder {
  const state = worldStateOf(world, 'record');
  const writer = new RecordingWriter(
    state,
    shape<RecordOptions>({ keyframeInterval: positive })(optionsIfPlain(options), 'record', ''),
  );
  return {
    stop() {
      if (state.depth > 0) fail('stop', 'it cannot be called from inside a tick or any other callback of the world.');
      const recording = writer.end();
      if (writer.failure) throw writer.failure.error;
      return recording;
    },
  };
}
