import { count, flag, object } from '../../validation/checks.js';

import type { WorldState } from '../../world/world-state.js';
import type { InspectorOptions } from '../inspector-options.js';
import { Pause } from './pause.js';
import { Probe } from './history/probe.js';
import { LiveRecorder } from './recording/live-recorder.js';

export const inspectorFields = { controls: flag, history: count, replay: object };

/** What all the viewers of one inspector share. */
export interface Attachment {
  readonly probe: Probe;
  /** Absent if the inspector is read-only. */
  readonly pause: Pause | undefined;
  readonly recorder: LiveRecorder;
  close(): void;
}

export function attachTo(world: WorldState, { controls, history = 20_000, replay = {} }: InspectorOptions): Attachment {
  const probe = new Probe(world, history);
  const recorder = new LiveRecorder(world, replay);
  const close = (): void => (recorder.close(), probe.close());
  return { probe, pause: controls ? new Pause(world) : undefined, recorder, close };
}
