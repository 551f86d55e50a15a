import { toMicros, toMillis } from '../../kernel/timer.js';
import { callable, fail, isObject, messageOf, rule, shape } from '../../validation/checks.js';
import { Decoder } from '../save/decoder.js';
import { restoreFields } from '../save/restore-world.js';
import { checkRecording } from './check-recording.js';
import { Playback } from './playback.js';
import type { CallRecord } from './recording-format.js';
import type { Divergence, Replay, ReplayOptions } from './replay-types.js';

/** A definition that is not listed is the caller's mistake, and must not pass for a divergence later on. */
function requireDefinitions(decoder: Decoder, value: unknown): void {
  if (typeof value !== 'object' || value === null) return;
  if (isObject(value) && value['$'] === 'definition') decoder.decode(value);
  else
    for (const item of Object.values(isObject(value) && value['$'] === 'data' ? Object(value['data']) : value))
      requireDefinitions(decoder, item);
}

function describe({ at, name, on }: CallRecord, index: number, thrown: { error: unknown } | undefined): Divergence {
  const target = on as { id?: string; asc?: string | { id: string } } | undefined;
  const asc = typeof target?.asc === 'object' ? target.asc?.id : (target?.asc ?? target?.id);
  const call = `${name}${asc === undefined ? '' : ` on ASC "${asc}"`}`;
  const cause = thrown ? ` It threw: ${messageOf(thrown.error)}` : '';
  const message = `The world differs from the recording after call ${index}, ${call} at ${toMillis(at)} ms.${cause}`;
  return { at: toMillis(at), index, call: name, asc, message };
}

/** Plays a result of `record(world).stop()` in a world of its own. Throws as `restoreWorld` does. */
export function replay(recording: unknown, options: ReplayOptions = {}): Replay {
  const settings = shape<ReplayOptions>({ ...restoreFields(), onWorld: callable, onAsc: callable })(
    options,
    'replay',
    '',
  );
  const checked = checkRecording(recording);
  const { calls, endsAt } = checked;
  const startsAt = checked.start.clock.now;
  let divergence: Divergence | undefined;
  const start = (): Playback =>
    new Playback(checked, settings, (index, thrown) => {
      if (!divergence || index < divergence.index) divergence = describe(calls[index]!, index, thrown);
    });
  let playback = start();
  try {
    requireDefinitions(new Decoder(playback.world, settings), calls);
  } catch (cause) {
    playback.world.api.destroy();
    throw new Error(`replay: ${messageOf(cause)}`, { cause });
  }

  return {
    startsAt: toMillis(startsAt),
    endsAt: toMillis(endsAt),
    get world() {
      return playback.world.api;
    },
    get divergence() {
      return divergence;
    },
    seek(ms) {
      rule('a number', (value) => typeof value === 'number' && !Number.isNaN(value))(ms, 'seek', 'the time');
      if (playback.world.depth > 0) fail('seek', 'it cannot be called from inside a callback of the world.');
      const moment = Math.min(Math.max(toMicros(ms), startsAt), endsAt);
      if (moment < playback.reached) {
        // Its lasting cues are removed and its tasks stopped, so that the game's handlers leave nothing behind.
        playback.world.api.destroy();
        playback = start();
      }
      playback.playTo(moment);
    },
  };
}
