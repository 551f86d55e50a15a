export interface ReplayView {
  readonly startsAt: number;
  readonly endsAt: number;
  readonly divergence: string | undefined;
}

export type RecordingControl =
  | { readonly type: 'record' | 'stopRecording' | 'closeRecording' }
  | { readonly type: 'openRecording'; readonly json: string }
  | { readonly type: 'seek'; readonly to: number };

export interface RecordingView {
  readonly recording: boolean;
  readonly replay: ReplayView | undefined;
  /** The JSON of a recording, in the one frame that follows its end. */
  readonly recorded: string | undefined;
}
