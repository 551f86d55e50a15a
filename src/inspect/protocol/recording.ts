/** The size of the largest recording that the inspector makes or opens. */
export const MAX_RECORDING_BYTES: number = 64 * 2 ** 20;

export interface ReplayView {
  readonly startsAt: number;
  readonly endsAt: number;
  readonly divergence: string | undefined;
  /** Whether it came from a file, and not from this world's recorder. */
  readonly fromFile: boolean;
  /** The moment that it is still on its way to. */
  readonly seeking: number | undefined;
  /** How far it has been compared with its checksums, until that is done. */
  readonly checkedTo: number | undefined;
}

export type RecordingControl =
  | { readonly type: 'record' | 'stopRecording' | 'replayRecording' | 'closeRecording' }
  | { readonly type: 'openRecording'; readonly json: string }
  | { readonly type: 'seek'; readonly to: number };

export interface RecordingView {
  readonly recording: boolean;
  /** The world's latest recording, with what its maker should know of it. */
  readonly kept: { readonly warnings: readonly string[] } | undefined;
  /** Its JSON, in the first frame of each viewer that has it. */
  readonly recorded: string | undefined;
  /** Whether the world runs in the viewer's page, so that a reload ends both. */
  readonly inPage: boolean;
  readonly replay: ReplayView | undefined;
}
