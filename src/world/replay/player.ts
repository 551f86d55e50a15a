import { toMillis } from '../../kernel/timer.js';
import { isObject, messageOf } from '../../validation/checks.js';
import { checkSave } from '../save/check-save.js';
import { Decoder } from '../save/decoder.js';
import { Playback, type ReplaySetting } from './playback.js';
import { SERVER_CALL, type CallRecord, type Keyframe, type RecordingRecord } from './recording-format.js';
import type { Divergence } from './replay-types.js';

/** A definition that is not listed is the caller's mistake, and must not pass for a divergence later on. */
function requireDefinitions(decoder: Decoder, value: unknown): void {
  if (typeof value !== 'object' || value === null) return;
  if (isObject(value) && value['$'] === 'definition') decoder.decode(value);
  else
    for (const item of Object.values(isObject(value) && value['$'] === 'data' ? Object(value['data']) : value))
      requireDefinitions(decoder, item);
}

function describe(
  { at, name, on, server }: CallRecord,
  index: number,
  thrown: { error: unknown } | undefined,
): Divergence {
  const target = (on ?? (name === SERVER_CALL ? server?.[0]?.on : undefined)) as
    { id?: string; asc?: string | { id: string } } | undefined;
  const asc = typeof target?.asc === 'object' ? target.asc?.id : (target?.asc ?? target?.id);
  const call = `${name}${asc === undefined ? '' : ` on ASC "${asc}"`}`;
  const cause = thrown ? ` It threw: ${messageOf(thrown.error)}` : '';
  const message = `The world differs from the recording after call ${index}, ${call} at ${toMillis(at)} ms.${cause}`;
  return { at: toMillis(at), index, call: name, asc, message };
}

/** What the players of one recording have learnt of it. */
export interface Findings {
  /** Oldest first. */
  readonly keyframes: Keyframe[];
  divergence: Divergence | undefined;
}

/** Moves through a checked recording, by way of its keyframes. Moments are microseconds. */
export class Player {
  playback: Playback;

  constructor(
    readonly recording: RecordingRecord,
    private readonly setting: ReplaySetting,
    readonly findings: Findings,
  ) {
    this.playback = new Playback(recording, setting);
  }

  /** Throws if a call names a definition that was not given. */
  requireDefinitions(): void {
    try {
      requireDefinitions(new Decoder(this.playback.world, this.setting.options), this.recording.calls);
    } catch (cause) {
      this.close();
      throw new Error(`replay: ${messageOf(cause)}`, { cause });
    }
  }

  /** Gets ready to `step` to a moment. At least `leadIn` of the time before it will have been played. */
  aim(moment: number, leadIn = 0): void {
    const { keyframes } = this.findings;
    const { calls } = this.recording;
    const { reached, next } = this.playback;
    const goesBack = moment < reached;

    let index = keyframes.filter(({ call }) => calls[call]!.at <= moment - leadIn).length - 1;
    // A jump forwards has to pass over a whole interval, so that playing on in small steps keeps its world.
    if (!goesBack && (keyframes[index - 1]?.call ?? -1) < next) return;
    this.close();
    while (index >= 0 && !this.jumpTo(keyframes[index]!)) keyframes.splice(index--, 1);
    if (index < 0) this.restart();
  }

  /** Plays one call towards the moment that it was aimed at. False when it is there. */
  step(moment: number): boolean {
    const { playback, findings, recording } = this;
    const index = playback.next;
    const progress = playback.advance(moment);
    if (progress !== 'differs' || index >= (findings.divergence?.index ?? Infinity)) return progress !== 'arrived';
    if (!playback.keyframe) findings.divergence = describe(recording.calls[index]!, index, playback.thrown);
    else {
      // The jump may be to blame, since a listener of the game's may count what was skipped. A play from the start decides.
      const at = findings.keyframes.findIndex(({ call }) => call === playback.keyframe!.call);
      if (at >= 0) findings.keyframes.splice(at, 1);
      this.restart();
    }
    return true;
  }

  /** Its lasting cues are removed and its tasks stopped, so that the game's handlers leave nothing behind. */
  close(): void {
    this.playback.world.api.destroy();
  }

  private restart(): void {
    this.close();
    this.playback = new Playback(this.recording, this.setting);
  }

  /** False for one that cannot be restored, such as one that names an effect which was not listed. */
  private jumpTo(keyframe: Keyframe): boolean {
    try {
      const start = checkSave(keyframe.start, 'replay');
      this.playback = new Playback(this.recording, this.setting, { ...keyframe, start });
      return true;
    } catch {
      return false;
    }
  }
}
