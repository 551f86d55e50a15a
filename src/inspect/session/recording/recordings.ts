import { checkRecording } from '../../../world/replay/check-recording.js';
import type { RecordingControl, RecordingView } from '../../protocol/recording.js';
import type { Probe } from '../history/probe.js';
import type { Kept, LiveRecorder } from './live-recorder.js';
import { OpenRecording } from './open-recording.js';
import type { Problems } from './problems.js';

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (cause) {
    throw new Error('This file is not a recording: it is not JSON.', { cause });
  }
}

/** One viewer's use of the recorder, and the recording that it has open. */
export class Recordings {
  private opened: OpenRecording | undefined = undefined;
  /** The recorder's recording, if that is what is open. Another viewer may have made a newer one since. */
  private replayed: Kept | undefined = undefined;
  /** The last recording whose JSON this viewer was sent. */
  private sent: Kept | undefined = undefined;

  /** `history` is the number of events that a replay's timeline keeps. */
  constructor(
    private readonly recorder: LiveRecorder,
    private readonly history: number,
  ) {}

  /** The probe of the open recording's world. */
  get shown(): Probe | undefined {
    return this.opened?.probe;
  }

  get problems(): Problems | undefined {
    return this.opened?.problems;
  }

  control(control: RecordingControl): void {
    const { recorder, history } = this;
    switch (control.type) {
      case 'record':
        return recorder.start();
      case 'stopRecording':
      case 'replayRecording': {
        if (control.type === 'stopRecording') recorder.stop();
        const { kept } = recorder;
        if (!kept) throw new Error('This world has not been recorded.');
        return this.show(new OpenRecording(kept.recording, kept.setting, history, false), kept);
      }
      case 'openRecording':
        return this.show(new OpenRecording(checkRecording(parse(control.json)), recorder.setting(), history, true));
      case 'seek':
        return this.opened?.seek(control.to);
      case 'closeRecording':
        return this.close();
    }
  }

  view(): RecordingView {
    const { isRecording: recording } = this.recorder;
    const kept = this.replayed ?? this.recorder.kept;
    const recorded = kept === this.sent ? undefined : kept?.json;
    this.sent = kept;
    const inPage = 'document' in globalThis;
    return { recording, kept: kept && { warnings: kept.warnings }, recorded, inPage, replay: this.opened?.view() };
  }

  close(): void {
    this.show(undefined);
  }

  private show(next: OpenRecording | undefined, kept?: Kept): void {
    const { opened } = this;
    this.opened = next;
    this.replayed = kept;
    try {
      opened?.close();
    } catch {
      // The fault is in a replay that is being thrown away.
    }
  }
}
