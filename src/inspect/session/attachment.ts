import { count, flag, type Check } from '../../validation/checks.js';
import type { ReplayOptions } from '../../world/replay/replay-types.js';
import { checkReplayOptions } from '../../world/replay/replay.js';
import type { WorldState } from '../../world/world-state.js';
import type { InspectorOptions } from '../inspector-options.js';
import { Probe } from './history/probe.js';
import { Pause } from './pause.js';
import { LiveRecorder } from './recording/live-recorder.js';

export const inspectorFields = {
  controls: flag,
  history: count,
  replay: ((options) => checkReplayOptions(options as ReplayOptions)) as Check,
};

/** What all the viewers of one inspector share. */
export interface Attachment {
  /** One for each world of the match. */
  readonly probes: readonly [Probe, ...Probe[]];
  /** Absent if the inspector is read-only. */
  readonly pause: Pause | undefined;
  /** Of the world that decides. */
  readonly recorder: LiveRecorder;
  close(): void;
}

/** `worlds` is not empty. */
export function attachTo(worlds: readonly WorldState[], options: InspectorOptions): Attachment {
  const { controls, history = 20_000, replay = {} } = options;
  const probes = worlds.map((world) => new Probe(world, history)) as [Probe, ...Probe[]];
  const recorder = new LiveRecorder(worlds.find(({ role }) => role === 'authority') ?? worlds[0]!, replay);
  function close(): void {
    recorder.close();
    for (const probe of probes) probe.close();
  }
  return { probes, pause: controls ? new Pause(worlds) : undefined, recorder, close };
}
