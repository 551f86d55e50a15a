import type { ReplayOptions } from '../world/replay/replay-types.js';

/** The options that `mountInspector` and `serveInspector` share. */
export interface InspectorOptions {
  /** Whether a viewer may activate, cancel, confirm, pause, step, record and replay. Default: in a page, but not when served. */
  readonly controls?: boolean;
  /** How many events the timeline and the log keep. Default 20,000. */
  readonly history?: number;
  /** Passed to `replay` when a recording is opened. Every definition that the world has met is included already. */
  readonly replay?: ReplayOptions;
}
