import type { MontageInfo } from '../../api/asc-events.js';
import type { Reply } from '../../asc/state/side.js';
import type { ActivationRecord, HoldRecord } from '../../world/save/save-format.js';

/** Stands for the id of any ASC that is hidden from the client. */
export const HIDDEN = '(hidden)';

/** All that a client needs to carry on with one activation. Times and handles are the server's. */
export interface Resumption {
  readonly activation: ActivationRecord;
  /** What its tasks hold on its own ASC. */
  readonly holds: readonly Required<HoldRecord>[];
  /** The montage that one of its tasks is playing. */
  readonly montage?: { readonly id: number; readonly info: MontageInfo };
  /** Whether the server last heard that its button is down. */
  readonly pressed: boolean;
  /** The replies that the server still waits for, each with the serial number of its task. */
  readonly owed: readonly (readonly [task: number, reply: Reply])[];
}
