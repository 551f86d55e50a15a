import { toMicros, toMillis } from '../../kernel/timer.js';
import { callable, fail, flag, rule, shape } from '../../validation/checks.js';
import { restoreFields } from '../save/restore-world.js';
import { checkRecording } from './check-recording.js';
import { Player } from './player.js';
import type { Replay, ReplayOptions } from './replay-types.js';

export function checkReplayOptions(options: ReplayOptions): ReplayOptions {
  const fields = { ...restoreFields(), onWorld: callable, onAsc: callable, keyframes: flag };
  return shape<ReplayOptions>(fields)(options, 'replay', '');
}

/**
 * Plays a result of `record(world).stop()` in a world of its own. Throws as `restoreWorld` does.
 *
 * @example
 * const played = replay(JSON.parse(json), { definitions });
 * played.seek(1500);
 * console.log(played.world.getAsc('mage')?.getAttribute('mana'), played.divergence);
 */
export function replay(recording: unknown, options: ReplayOptions = {}): Replay {
  const settings = checkReplayOptions(options);
  const checked = checkRecording(recording);
  const { start, endsAt, keyframes = [] } = checked;
  const startsAt = start.clock.now;
  const player = new Player(
    checked,
    { options: settings },
    {
      keyframes: settings.keyframes === false ? [] : [...keyframes],
      divergence: undefined,
    },
  );
  player.requireDefinitions();

  return {
    startsAt: toMillis(startsAt),
    endsAt: toMillis(endsAt),
    get world() {
      return player.playback.world.api;
    },
    get divergence() {
      return player.findings.divergence;
    },
    seek(ms) {
      rule('a number', (value) => typeof value === 'number' && !Number.isNaN(value))(ms, 'seek', 'the time');
      if (player.playback.world.depth > 0) fail('seek', 'it cannot be called from inside a callback of the world.');
      const moment = Math.min(Math.max(toMicros(ms), startsAt), endsAt);
      player.aim(moment);
      while (player.step(moment));
    },
  };
}
