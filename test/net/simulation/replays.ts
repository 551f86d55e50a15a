import { record, type Recorder, type World } from 'xstate-abilities';
import { openWorldLike, worldStateOf } from '../../../src/world/create-world.js';
import { checkRecording } from '../../../src/world/replay/check-recording.js';
import { findOutdatedCast } from '../../../src/world/replay/keyframes.js';
import { Player } from '../../../src/world/replay/player.js';
import type { WorldState } from '../../../src/world/world-state.js';

const KEYFRAME_MS = 700;

/** Plays a recording whole, and then each stretch from its keyframe. Every call's checksum has to be met both ways. */
function findFault(json: string, original: WorldState): string | undefined {
  const recording = checkRecording(JSON.parse(json));
  const { calls, endsAt, keyframes = [] } = recording;
  const findings = { keyframes: [...keyframes], divergence: undefined };
  const player = new Player(recording, { options: { onWarning() {} }, original }, findings);
  while (player.step(endsAt));
  if (player.findings.divergence) return player.findings.divergence.message;
  for (const { call } of [...keyframes].reverse()) {
    const { at } = calls[call]!;
    player.aim(at);
    while (player.step(Math.min(at + KEYFRAME_MS * 1000, endsAt)));
    if (player.playback.keyframe?.call !== call) return `the keyframe at ${at / 1000} ms does not carry on exactly`;
  }
}

/** Records a server, and finds where a replay is not that game. */
export function watchReplays(world: World) {
  const state = worldStateOf(world, 'replays');
  const taken: { recorder: Recorder; original?: WorldState }[] = [];
  const keepDefinitions = () => void (taken.at(-1)!.original ??= openWorldLike(state, {}));
  state.watch({ redefining: keepDefinitions });

  return {
    /** A `redefine` ends a recording. The next starts in mid-match, as soon as the casts from before it have ended. */
    keepRecording() {
      if (taken.length > 0 && !taken.at(-1)!.original) return;
      if (!findOutdatedCast(state)) taken.push({ recorder: record(world, { keyframeInterval: KEYFRAME_MS }) });
    },
    /** Returns how many of the server's actions were replayed. */
    check(faults: string[]): number {
      keepDefinitions();
      const recordings = taken.map(({ recorder }) => recorder.stop());
      recordings.forEach((recording, at) => {
        const fault = findFault(JSON.stringify(recording), taken[at]!.original!);
        if (fault) faults.push(`replay: ${fault}`);
      });
      return recordings.flatMap(({ calls }: any) => calls.flatMap(({ server = [] }) => server)).length;
    },
  };
}
